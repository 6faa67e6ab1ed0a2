package dev.prebug.stubs.internal.glide.platform;

/**
 * The choices made where no source says what the real platform does. Code that relies on one passes
 * it to {@code assume}, and the run's report lists it.
 */
public final class PlatformAssumptions {

  public static final String ISO_WITH_OFFSET =
      "GlideDateTime loses the time of the ISO form 2026-07-01T10:20:30.000+0200, as its page implies, although KB0594666 lists that format.";
  public static final String VALID_WITHOUT_ROW =
      "isValid() is about the table, so it is true after a get that found nothing.";
  public static final String INVALID_DATE =
      "An empty or invalid GlideDateTime counts as 1970-01-01 00:00:00 in calculations.";
  public static final String SYSTEM_ZONE =
      "The GlideDateTime methods that name no zone, such as addDays, use the session's.";
  public static final String TODAY =
      "gs.now() and new GlideDate() give the date in UTC, as documented, not the session's.";
  public static final String DATE_RANGE =
      "A range such as gs.beginningOfLast30Days() starts at the beginning of that day, hour or minute, and ends with the current one.";
  public static final String YEARS_AGO = "gs.yearsAgo(n) is the same day and time n years ago.";
  public static final String DURATION_TEXT =
      "A duration of less than a minute is displayed in seconds, and a negative one with a minus sign.";
  public static final String COMPATIBILITY_MODE =
      "A script in Compatibility mode runs as in ES5 mode, without the old engine's leniency.";
  public static final String BUSY_WAIT =
      "A loop that only watches the clock moves it by a millisecond a turn.";
  public static final String DATE_OBJECT_COPY =
      "getGlideObject() gives a copy: changing it leaves the field as it was.";
  public static final String REPLACE_ALL =
      "replaceAll on a field looks for its text as it is, not as a regular expression.";
  public static final String PASSWORD_TEXT =
      "A password field reads and displays as a made-up cipher text, unless a script wrote it with = or setValue. A query compares its clear text.";
  public static final String ALLOWED_HTML =
      "HTML that the sanitizer allows is stored as it is, although an instance may close its tags and write characters as entities.";
  public static final String DOTTED_GET_VALUE = "getValue with a dot-walked name returns null.";
  public static final String EMPTY_REFERENCE =
      "Dot-walking through an empty or dangling reference gives an empty field.";
  public static final String EMPTY_FIELD_METHOD =
      "Calling a String method on an empty field throws a TypeError.";
  public static final String NUMERIC_FIELD =
      "A numeric field acts as a number: 0 is falsy, and + adds.";
  public static final String ASSIGN_UNDEFINED = "Assigning undefined to a field empties it.";
  public static final String SET_NULL =
      "setValue(field, null) empties the field, although one sentence of its page says that nothing is updated.";
  public static final String FOREIGN_WORKFLOW =
      "setWorkflow(false) works on another scope's table, which on an instance may need a cross-scope privilege.";
  public static final String ASSIGN_DATE =
      "A JavaScript Date that is assigned to a field is stored as its time in UTC.";
  public static final String UPDATE_MULTIPLE =
      "updateMultiple writes a field that was assigned with = as if by setValue.";
  public static final String UNCHANGED_UPDATE =
      "An update that changes nothing runs the before rules, but no after or async rule.";

  public static final String NOTIFICATION =
      "A notification leaves its row in sys_email at once, whatever the users' subscriptions and filters. For a minute, a heavier one on the same record can take its place.";
  public static final String ACTION_VERSION =
      "An action runs as it was last published, and its draft only if it never was.";
  public static final String REST_STEP_FORM =
      "A REST step with a URL-encoded form encodes the values of its data pills, and adds the Content-Type unless it has one.";
  public static final String REST_STEP_FAILURE =
      "A REST step that gets an error or no answer is not retried. It sets error_code and error_message, and the action goes on.";
  public static final String NO_ACLS =
      "Access controls are not evaluated: every user may read and write everything.";
  public static final String CANNOT_ACROSS_SCOPES =
      "canWrite() and its like are false where the table's application access refuses the script's scope.";
  public static final String QUERY_ACROSS_SCOPES =
      "A query may dot-walk or join into a table that the script's scope may not read.";
  public static final String HTTP_ERROR = "haveError() is true for a status of 400 or more.";
  public static final String NO_ANSWER =
      "A request that gets no answer returns status 0 with error code 1, and does not throw.";
  public static final String EMPTY_BODY = "getBody() returns null for a 204 answer.";
  public static final String HEADER_CASE = "getHeader ignores the letter case of the name.";
  public static final String BODY_VARIABLES =
      "Variables are also substituted in a body from setRequestBody, although its page says that those of the record are not.";
  public static final String URL_CHARACTERS =
      "Non-ASCII letters in an endpoint are percent-encoded, as are { | ^ and the like in a REST step or a redirect.";
  public static final String URL_SPACE =
      "A space, a quotation mark or one of < > ^ { } in an endpoint is an error, as | and [ are: the request is not sent and the status is 0.";
  public static final String REDIRECT =
      "A GET follows up to 10 redirects, and returns one that it may not follow.";
  public static final String ASYNC_REST =
      "executeAsync sends its request when the script first asks for the answer, or else at the end of the transaction.";
  public static final String MID_SERVER =
      "A request through a MID Server or with mutual authentication is sent directly.";
  public static final String GIVEN_UP =
      "An endpoint whose caller has stopped waiting does nothing more for that request.";
  public static final String ECC_ANSWER =
      "The answer to a request with an ECC correlator or topic becomes an input row of ecc_queue, by default with the topic RESTProbe. There is no output row.";
  public static final String GLOBAL_REST_MESSAGE =
      "An application finds a public REST message of the global scope without the prefix global.";
  public static final String OAUTH_RENEWAL =
      "An OAuth token that has expired is renewed before the request, and one that the server refuses is not. If no token can be had, the status is 0.";
  public static final String ALIAS_BY_NAME =
      "sn_cc finds an alias by its name or ID, although its pages speak only of the sys_id.";
  public static final String NO_ENCRYPTION =
      "No field or attachment is under Edge Encryption or Field Encryption.";
  public static final String OAUTH_REQUESTOR =
      "All requestors of an OAuth profile share one token.";
  public static final String TABLE_API_REFERENCE =
      "The Table API takes a display value for a reference or choice even without sysparm_input_display_value.";
  public static final String STOCK_IDENTIFIERS =
      "The identification rules of the stock classes are those of the base system, and every source may write every field.";
  public static final String PARTIAL_PAYLOADS =
      "createOrUpdateCIEnhanced reports an item that lacks attributes or its host as an error, and does not keep it for a later payload.";
  public static final String FILE_MARK =
      "A text file that starts with a byte order mark is read in that encoding.";
  public static final String STAGING_LENGTH =
      "A new staging column of text holds 40 characters even if its sampled values are shorter.";
  public static final String EXCEL_CELLS =
      "An Excel number is read as its plain value, whatever its format, and a date with its time. GlideExcelParser gives that as yyyy-MM-dd HH:mm:ss.";
  public static final String HEADER_ROW =
      "setHeaderRowNumber counts from 0, as setSheetNumber does.";
  public static final String GLOBAL_CONTENT =
      "getContent and getContentBase64 work in a plain script, although the global scope of an instance gets undefined.";

  public static final String URL_ENCODE_SPACE =
      "gs.urlEncode writes a space as +, as GlideStringUtil.urlEncode does.";
  public static final String DIGEST_CASE = "GlideDigest writes hexadecimal digits in upper case.";
  public static final String AVERAGE = "GlideAggregate gives AVG and STDDEV with four decimals.";
  public static final String IMPLIED_GROUPS =
      "With no groupBy, GlideAggregate groups by its aggregated fields.";
  public static final String WALKED_GROUP =
      "In a group by a dot-walked field, the reference is that of the group's first row.";

  public static final String TREND =
      "A trend's timeref is in the session's zone and ends with /year. Before that stands the number of the quarter, month, ISO week or hour of the day, or the date, or for minute and value the date and time.";
  public static final String CALENDAR_TREND =
      "A business calendar's entry includes its start but not its end, both in UTC, and its trend leaves out rows that are in no entry.";
  public static final String SQL_FUNCTIONS =
      "A database function of an empty field is empty, except concat, coalesce and the logical ones. divide rounds to four decimals, and position and compare ignore case.";
  public static final String DYNAMIC_ATTRIBUTES =
      "A dynamic attribute has the type of the dynamic_attribute row of its name, in whatever namespace, and is otherwise transient text.";
  public static final String STYLES =
      "The only field styles are the loaded and inserted sys_ui_style rows, and the first that fits applies.";

  public static final String PHONE =
      "Any international phone number of 7 to 15 digits is valid, whatever its territory.";
  public static final String AVATAR =
      "getAvatar names the image in the user's avatar or photo field, and is null without one.";

  public static final String JOB_WEEK =
      "'Week in Month' n, for a job, is the nth time that its weekday comes in that month.";
  public static final String JOB_REPEAT =
      "A job's 'Repeat every' counts days, weeks from Monday or months, from its first run.";
  public static final String KNOWN_TABLES =
      "A table has no other extensions than the stock, loaded and declared ones.";
  public static final String JOB_TIME =
      "A job's run_time is a UTC time on 1970-01-01, and the job keeps that day's wall-clock time.";
  public static final String SCHEDULE =
      "A GlideSchedule includes the start of each entry but not its end.";
  public static final String OPEN_SCHEDULE =
      "A GlideSchedule is always open if it has no entry that opens it.";
  public static final String XML_TO_JSON =
      "gs.xmlToJSON gives text for every value, an array for a repeated element, and puts text beside attributes under content.";
  public static final String STAGING_INSERT =
      "A row that a script inserts into a staging table with no import set is transformed at once, with onStart and onComplete.";
  public static final String STAGING_DATE =
      "A staging column of a date type loses what does not start with yyyy-MM-dd (KB0790001), whatever the instance's date format.";
  public static final String STAGING_KEPT =
      "Staging rows stay, although an instance's Import Set Deleter removes them after 7 days.";
  public static final String NO_AUDIT =
      "No table is audited: sys_audit holds only the rows that were inserted into it.";
  public static final String TRANSFORM_AT_ONCE =
      "transformAllMaps finishes before it returns, even without setSyncImport.";
  public static final String IMPORT_HALT =
      "When a failed load or a script's error halts an import set, the rows that are left stay pending, onComplete does not run and the set is cancelled.";
  public static final String TRANSFORM_REJECT =
      "A row that is rejected over a reference or choice gets the state error.";
  public static final String PARTIAL_COALESCE =
      "When only some coalesce values are empty, the match is made on the others.";
  public static final String IMPORTED_DAY =
      "An imported yyyy-MM-dd that does not fit the field map's date format is that day.";

  public static final String LOCALIZED_DATE =
      "A date in a language and style is written as this Java version writes it.";
  public static final String GET_AFTER_QUERY =
      "get() ignores the conditions that were added to the record before.";
  public static final String CASCADE =
      "Where no cascade rule is known, deleting a row deletes its memberships, and clears other references with no business rules.";
  public static final String STOCK_RULES =
      "The only stock logic on tasks sets active, the closed and resolved fields, incident_state, the duration and the priority. No state model, assignment or SLA runs, and the business duration stays empty.";
  public static final String PLURAL =
      "A table's plural is its label with s, or with ies for a final y.";
  public static final String INBOUND_AUTHENTICATION =
      "Inbound REST checks no credentials, and runs as the administrator.";

  private PlatformAssumptions() {}
}
