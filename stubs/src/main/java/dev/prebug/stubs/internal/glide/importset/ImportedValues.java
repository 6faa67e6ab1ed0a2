package dev.prebug.stubs.internal.glide.importset;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.prebug.core.journal.Entry.Log.Level;
import dev.prebug.core.journal.ObservationKind;
import dev.prebug.stubs.internal.db.query.BoundQuery;
import dev.prebug.stubs.internal.db.query.Database;
import dev.prebug.stubs.internal.db.query.Query;
import dev.prebug.stubs.internal.db.query.QueryOperator;
import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.db.schema.Column;
import dev.prebug.stubs.internal.db.schema.StoredDates;
import dev.prebug.stubs.internal.db.schema.TableSchema;
import dev.prebug.stubs.internal.glide.importset.TransformMapDefinition.FieldMapEntry;
import dev.prebug.stubs.internal.glide.importset.TransformRun.ControlVariables;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.internal.glide.platform.SystemProperties;
import dev.prebug.stubs.internal.glide.record.GlideRecord;
import dev.prebug.stubs.script.ScriptLocation;
import dev.prebug.stubs.store.FieldType;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** Turns a source's text into what the target field stores: a sys_id, a choice's value, UTC. */
final class ImportedValues {
  /** Stops a row from being saved because a reference or choice matched nothing. */
  static final class RowRejectedException extends Exception {
    private static final long serialVersionUID = 1;

    final String code;

    RowRejectedException(String message, String code) {
      super(message, null, false, false);
      this.code = code;
    }
  }

  private final TransformRun run;
  private final RowTransform row;
  private final Platform platform;
  private final Database db;

  ImportedValues(TransformRun run, RowTransform row) {
    this.run = run;
    this.row = row;
    this.platform = run.platform;
    this.db = platform.db();
  }

  /** Returns the value for a text that is not empty, or null if the target is to stay as it is. */
  @Nullable String convert(FieldMapEntry entry, String text) throws RowRejectedException {
    Column column = entry.target();
    if (column.type() != FieldType.LIST
        || (column.reference() == null && column.choices().isEmpty())) {
      return one(entry, text);
    }
    if (column.reference() == null) {
      platform.observe(
          ObservationKind.WARNED_AGAINST,
          qualified(entry),
          "a list with choices is not supported (KB0656550)");
    }
    List<String> items = new ArrayList<>();
    for (String item : text.split(",", -1)) {
      String value = item.isBlank() ? null : one(entry, item.strip());
      if (value != null) {
        items.add(value);
      }
    }
    return items.isEmpty() ? null : String.join(",", items);
  }

  private @Nullable String one(FieldMapEntry entry, String text) throws RowRejectedException {
    Column column = entry.target();
    if (column.reference() != null) {
      return reference(entry, text);
    }
    if (column.type() == FieldType.DATE || column.type() == FieldType.DATE_TIME) {
      return date(entry, text);
    }
    if (column.type() == FieldType.BOOLEAN
        && text.equals("TRUE")
        && !"false"
            .equals(
                platform
                    .service(SystemProperties.class)
                    .get("glide.transform.boolean.casesensitive"))) {
      platform.observe(
          ObservationKind.IMPORT_DROPPED_VALUE,
          qualified(entry),
          "'TRUE' became false, since glide.transform.boolean.casesensitive is not false");
      return "false";
    }
    return column.choices().isEmpty() ? text : choice(entry, text);
  }

  private @Nullable String reference(FieldMapEntry entry, String text) throws RowRejectedException {
    TableSchema table = db.table(requireNonNull(entry.target().reference()));
    StoredRow byId = db.get(table, text);
    if (byId != null) {
      return byId.sysId();
    }
    String field =
        requireNonNullElse(entry.row().get("reference_value_field"), table.displayColumn().name());
    var query = new Query(table);
    query.add(field, QueryOperator.EQUALS, List.of(text));
    BoundQuery lookup = db.select(query.limit(2));
    List<StoredRow> found = lookup.rows();
    if (found.size() > 1) {
      platform.observe(
          ObservationKind.AMBIGUOUS_REFERENCE,
          qualified(entry),
          "several rows of "
              + table
              + " have "
              + field
              + " '"
              + text
              + "', and the first was taken");
    }
    if (!found.isEmpty()) {
      return found.get(0).sysId();
    }
    if (!mayCreate(entry, text, "onForeignInsert", "Reference")) {
      db.misses().record(lookup, new ScriptLocation(run.map.name(), null, 1));
      // The miss is forgotten if a later row brings the record, but this value stays lost.
      platform.observe(
          ObservationKind.IMPORT_DROPPED_VALUE,
          qualified(entry),
          "no " + table + " has " + field + " '" + text + "'");
      return null;
    }
    var stub = new GlideRecord(platform, table);
    stub.setWorkflow(run.map.is("run_business_rules"));
    stub.set(field, text);
    platform.observe(
        ObservationKind.IMPORT_CREATED_REFERENCED_ROW,
        qualified(entry),
        table + "." + field + " = '" + text + "'");
    return stub.insert();
  }

  private @Nullable String choice(FieldMapEntry entry, String text) throws RowRejectedException {
    Column column = entry.target();
    for (Map.Entry<String, String> choice : column.choices().entrySet()) {
      if (choice.getKey().equalsIgnoreCase(text)) {
        return choice.getKey();
      }
    }
    for (Map.Entry<String, String> choice : column.choices().entrySet()) {
      if (choice.getValue().equalsIgnoreCase(text)) {
        return choice.getKey();
      }
    }
    TableSchema choices = db.table("sys_choice");
    for (StoredRow added : db.rows(choices, requireNonNull(choices.column("value")), text)) {
      if (column.name().equals(added.get("element"))
          && run.map.target.name().equals(added.get("name"))) {
        return added.get("value");
      }
    }
    if (!mayCreate(entry, text, "onChoiceCreate", "Choice")) {
      platform.observe(
          ObservationKind.IMPORT_DROPPED_VALUE, qualified(entry), "'" + text + "' is not a choice");
      return null;
    }
    db.put(
        choices,
        Map.of(
            "name", run.map.target.name(), "element", column.name(), "value", text, "label", text));
    platform.observe(ObservationKind.IMPORT_CREATED_CHOICE, qualified(entry), "'" + text + "'");
    return text;
  }

  /** Applies the choice action, and asks the hook if that is to create. */
  private boolean mayCreate(FieldMapEntry entry, String text, String hook, String kind)
      throws RowRejectedException {
    String action = requireNonNullElse(entry.row().get("choice_action"), "create");
    var signals = new ControlVariables();
    if (action.equals("create")) {
      Map<String, @Nullable Object> variables = row.variables();
      variables.put("name", entry.target().name());
      variables.put("value", text);
      run.run(run.map.scripts(hook), variables, signals);
    }
    if (action.equals("reject") || signals.error) {
      throw new RowRejectedException(
          kind + " field value for " + qualified(entry) + " rejected: " + text,
          entry.target().type() == FieldType.LIST
              ? "300"
              : entry.target().reference() != null ? "100" : "200");
    }
    return action.equals("create") && !signals.ignore;
  }

  /** Text is read in the session's zone. A source field that is itself a date is already UTC. */
  private @Nullable String date(FieldMapEntry entry, String text) {
    Column source =
        entry.script() != null
            ? null
            : row.source.table.column(requireNonNull(entry.row().get("source_field")));
    String pattern = requireNonNullElse(entry.row().get("date_format"), "yyyy-MM-dd HH:mm:ss");
    String letters = pattern.replaceAll("'[^']*'", "");
    boolean losesAfternoon =
        entry.target().type() == FieldType.DATE_TIME
            && letters.contains("h")
            && !letters.contains("a");
    if (losesAfternoon) {
      platform.observe(
          ObservationKind.WARNED_AGAINST,
          qualified(entry),
          "the format " + pattern + " can turn an afternoon into a morning. HH has 24 hours");
    }
    if (source != null && source.type() == entry.target().type()) {
      return losesAfternoon ? inTheMorning(text) : text;
    }
    Instant instant = parse(entry, text, pattern);
    if (instant == null) {
      run.log.write(
          platform,
          Level.WARN,
          "Unable to format %s using format string %s for field %s"
              .formatted(text, pattern, entry.target().name()),
          null);
      platform.observe(
          ObservationKind.IMPORT_DROPPED_VALUE,
          qualified(entry),
          "'" + text + "' does not fit " + pattern);
      return null;
    }
    return entry.target().type() == FieldType.DATE
        ? LocalDate.ofInstant(instant, platform.zone()).toString()
        : StoredDates.format(instant);
  }

  /** Even a date and time passes through the field map's format (KB0815399). */
  private String inTheMorning(String stored) {
    ZonedDateTime local =
        requireNonNull(StoredDates.parse(stored))
            .atZone(ZoneOffset.UTC)
            .withZoneSameInstant(platform.zone());
    return StoredDates.format(local.withHour(local.getHour() % 12).toInstant());
  }

  @SuppressWarnings("JavaUtilDate") // Date formats are SimpleDateFormat's, lenient as it is.
  private @Nullable Instant parse(FieldMapEntry entry, String text, String pattern) {
    SimpleDateFormat format;
    try {
      format = new SimpleDateFormat(pattern, Locale.US);
    } catch (IllegalArgumentException e) {
      throw platform.notModelled(
          "The date format " + pattern + " in " + run.map.name(), e.getMessage() + ".");
    }
    format.setTimeZone(TimeZone.getTimeZone(platform.zone()));
    format.set2DigitYearStart(Date.from(platform.time().minusYears(80).toInstant()));
    Date parsed = format.parse(text, new ParsePosition(0));
    if (parsed != null) {
      format.setLenient(false);
      if (format.parse(text, new ParsePosition(0)) == null) {
        platform.observe(
            ObservationKind.DATE_NOT_UNDERSTOOD,
            qualified(entry),
            "'%s' does not fit %s, and was read as %s"
                .formatted(text, pattern, format.format(parsed)));
      }
      return parsed.toInstant();
    }
    LocalDateTime day = text.matches("\\d{4}-\\d\\d-\\d\\d") ? StoredDates.parse(text) : null;
    if (day == null) {
      return null;
    }
    platform.assume(PlatformAssumptions.IMPORTED_DAY);
    return day.atZone(platform.zone()).toInstant();
  }

  private String qualified(FieldMapEntry entry) {
    return run.map.target + "." + entry.target().name();
  }
}
