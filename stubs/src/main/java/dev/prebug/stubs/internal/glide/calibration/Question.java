package dev.prebug.stubs.internal.glide.calibration;

import dev.prebug.stubs.internal.db.schema.DatabaseAssumptions;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.internal.js.FieldAssumptions;
import java.util.List;

/**
 * An assumption that an instance can be asked about without a write.
 *
 * @param id its name in the files that users keep. A changed question needs a new one
 * @param expected the answer if the assumption holds
 * @param script the body of an ES5 function of {@code u}, a user record that is not saved
 */
public record Question(String id, String assumption, String expected, String script) {
  public static final List<Question> ALL =
      List.of(
          new Question(
              "booleanEquality",
              FieldAssumptions.BOOLEAN_EQUALITY,
              "true,true",
              "u.active = true; return [u.active == true, u.active == 'true'];"),
          new Question(
              "emptyEquality",
              FieldAssumptions.NOT_NULL,
              "true,false",
              "return [u.title == '', u.title == null];"),
          new Question(
              "dateEquality",
              FieldAssumptions.OBJECT_EQUALITY,
              "false",
              "var t = '2026-01-01 00:00:00'; return new GlideDateTime(t) == new GlideDateTime(t);"),
          new Question(
              "isoDateTime",
              DatabaseAssumptions.ISO_DATE_TIME,
              "2026-07-01 00:00:00,2026-07-01 00:00:00",
              "var t = '2026-07-01T10:20:30Z'; u.last_login_time = t; return [new GlideDateTime(t).getValue(), u.getValue('last_login_time')];"),
          new Question(
              "isoWithOffset",
              PlatformAssumptions.ISO_WITH_OFFSET,
              "2026-07-01 00:00:00",
              "return String(new GlideDateTime('2026-07-01T10:20:30.000+0200').getValue());"),
          new Question(
              "validWithoutRow",
              PlatformAssumptions.VALID_WITHOUT_ROW,
              "true",
              "var t = new GlideRecord('sys_dictionary'); t.get('name', 'no such table'); return t.isValid();"),
          new Question(
              "invalidDate",
              PlatformAssumptions.INVALID_DATE,
              "0",
              "return String(new GlideDateTime('rubbish').getNumericValue());"),
          new Question(
              "addDays",
              PlatformAssumptions.SYSTEM_ZONE,
              "true",
              "var d = ['addDays', 'addDaysLocalTime', 'addDaysUTC'].map(function (add) { var t = new GlideDateTime('2026-01-15 12:00:00'); t[add](180); return String(t); }); return d[1] == d[2] ? null : d[0] == d[1];"),
          new Question(
              "today",
              PlatformAssumptions.TODAY,
              "true",
              "var t = new GlideDateTime(); return String(t.getDate()) == String(t.getLocalDate()) ? null : String(new GlideDate()) == String(t.getDate()) && gs.now() == t.getDate().getDisplayValue();"),
          new Question(
              "dateRange",
              PlatformAssumptions.DATE_RANGE,
              "true,true",
              "return [gs.beginningOfLast30Days() == gs.daysAgoStart(30), gs.endOfLast30Days() == gs.endOfToday()];"),
          new Question(
              "yearsAgo",
              PlatformAssumptions.YEARS_AGO,
              "true",
              "return new GlideDateTime().getNumericValue() - new GlideDateTime(gs.yearsAgo(0)).getNumericValue() < 60000;"),
          new Question(
              "shortDuration",
              PlatformAssumptions.DURATION_TEXT,
              "5 Seconds",
              "return new GlideDuration(5000).getDisplayValue();"),
          new Question(
              "dateObjectCopy",
              PlatformAssumptions.DATE_OBJECT_COPY,
              "2026-01-01 00:00:00",
              "u.last_login_time = '2026-01-01 00:00:00'; u.last_login_time.getGlideObject().addSeconds(1); return String(u.last_login_time);"),
          new Question(
              "replaceAll",
              PlatformAssumptions.REPLACE_ALL,
              "a-b",
              "u.title = 'a.b'; return String(u.title.replaceAll('.', '-'));"),
          new Question(
              "dottedGetValue",
              PlatformAssumptions.DOTTED_GET_VALUE,
              "null",
              "var t = query('sys_db_object', 'name=incident'); return t.next() ? String(t.getValue('super_class.name')) : null;"),
          new Question(
              "emptyReference",
              PlatformAssumptions.EMPTY_REFERENCE,
              "object,",
              "return [typeof u.manager.email, String(u.manager.email)];"),
          new Question(
              "emptyFieldMethod",
              PlatformAssumptions.EMPTY_FIELD_METHOD,
              "threw",
              "return String(u.title.toUpperCase());"),
          new Question(
              "numericField",
              PlatformAssumptions.NUMERIC_FIELD,
              "false,1",
              "u.failed_attempts = 0; return [!!u.failed_attempts, u.failed_attempts + 1];"),
          new Question(
              "assignUndefined",
              PlatformAssumptions.ASSIGN_UNDEFINED,
              "",
              "u.title = 'a'; u.title = undefined; return String(u.title);"),
          new Question(
              "setNull",
              PlatformAssumptions.SET_NULL,
              "",
              "u.title = 'a'; u.setValue('title', null); return String(u.title);"),
          new Question(
              "assignDate",
              PlatformAssumptions.ASSIGN_DATE,
              "1970-01-02 00:00:00",
              "u.last_login_time = new Date(86400000); return String(u.last_login_time);"),
          new Question(
              "urlEncodeSpace",
              PlatformAssumptions.URL_ENCODE_SPACE,
              "a+b",
              "return gs.urlEncode('a b');"),
          new Question(
              "digestCase",
              PlatformAssumptions.DIGEST_CASE,
              "false",
              "return /[a-f]/.test(new GlideDigest().getSHA256Hex('a'));"),
          new Question(
              "xmlToJson",
              PlatformAssumptions.XML_TO_JSON,
              "1,2,t,x",
              "var a = gs.xmlToJSON('<a><b>1</b><b>2</b><c k=\"x\">t</c></a>').a; return typeof a.b[0] == 'string' && [a.b, a.c.content, a.c.k];"),
          new Question(
              "average",
              PlatformAssumptions.AVERAGE,
              "true",
              "var g = new GlideAggregate('sys_dictionary'); g.addEncodedQuery('name=sys_user^element=user_name'); g.addAggregate('AVG', 'max_length'); g.query(); g.next(); return /\\.\\d{4}$/.test(g.getAggregate('AVG', 'max_length'));"),
          new Question(
              "getAfterQuery",
              PlatformAssumptions.GET_AFTER_QUERY,
              "true",
              "var t = new GlideRecord('sys_db_object'); t.addQuery('name', 'task'); return t.get('name', 'sys_user');"),
          new Question(
              "emptySortsFirst",
              DatabaseAssumptions.EMPTY_SORTS_FIRST,
              "true",
              "var t = query('sys_dictionary', 'name=sys_user^ORDERBYelement'); t.next(); return t.element.nil();"),
          new Question(
              "emptyOperand",
              DatabaseAssumptions.EMPTY_OPERAND,
              "true,true",
              "return ['', null].map(function (empty) { var t = new GlideRecord('sys_dictionary'); t.addQuery('name', 'sys_user'); t.addQuery('element', empty); t.query(); return t.getRowCount() == 1; });"),
          new Question(
              "trailingSpaces",
              DatabaseAssumptions.TRAILING_SPACES,
              "true",
              "return new GlideRecord('sys_db_object').get('name', 'sys_user ');"),
          new Question(
              "wrongType",
              DatabaseAssumptions.OPERAND_OF_WRONG_TYPE,
              "false",
              "return query('sys_dictionary', 'name=sys_user^max_length=abc').hasNext();"),
          new Question(
              "percentSign",
              DatabaseAssumptions.PERCENT_SIGN,
              "false",
              "return query('sys_db_object', 'nameSTARTSWITHsys%user').hasNext();"),
          new Question(
              "booleanText",
              DatabaseAssumptions.BOOLEAN_TEXT,
              "0",
              "u.active = true; u.active = 'yes'; return u.getValue('active');"),
          new Question(
              "unfoldedLetters",
              DatabaseAssumptions.UNFOLDED_LETTERS,
              "false",
              "return query('sys_db_object', 'name=cmn_l\\u00f8cation').hasNext();"),
          new Question(
              "impliedGroups",
              PlatformAssumptions.IMPLIED_GROUPS,
              "2",
              "var g = new GlideAggregate('sys_db_object'); g.addEncodedQuery('nameINtask,sys_user'); g.addAggregate('COUNT', 'name'); g.query(); var n = 0; while (g.next()) n++; return n;"),
          new Question(
              "walkedGroup",
              PlatformAssumptions.WALKED_GROUP,
              "task",
              "var g = new GlideAggregate('sys_db_object'); g.addQuery('name', 'incident'); g.addAggregate('COUNT'); g.groupBy('super_class.label'); g.query(); return g.next() ? String(g.super_class.name) : null;"),
          new Question(
              "trend",
              PlatformAssumptions.TREND,
              "true",
              "var t = query('sys_db_object', 'name=sys_user'); t.next(); var at = new GlideDateTime(t.getValue('sys_created_on')); var g = new GlideAggregate('sys_db_object'); g.addQuery('name', 'sys_user'); g.addAggregate('COUNT'); g.addTrend('sys_created_on', 'hour'); g.query(); g.next(); var hour = Number(at.getDisplayValueInternal().substr(11, 2)), ref = String(g.getValue('timeref')); return ref == hour + '/' + at.getYearLocalTime() || (parseInt(ref, 10) == hour ? null : ref);"),
          new Question(
              "functions",
              PlatformAssumptions.SQL_FUNCTIONS,
              "null,0.3333,1",
              "return ['length(element)', \"divide('1','3')\", \"position('S',name)\"].map(function (f) { var t = new GlideRecord('sys_dictionary'); t.addFunction('glidefunction:' + f); t.addEncodedQuery('name=sys_user^elementISEMPTY'); t.query(); t.next(); return String(t.getValue('glidefunction:' + f)); });"),
          new Question(
              "emptySchedule",
              PlatformAssumptions.OPEN_SCHEDULE,
              "true",
              "return new GlideSchedule().isInSchedule(new GlideDateTime()) ;"),
          new Question(
              "plural",
              PlatformAssumptions.PLURAL,
              "true",
              "return TABLES.every(function (name) { if (!gs.tableExists(name)) return true; var t = new GlideRecord(name); return t.getPlural() == String(t.getLabel()).replace(/([^aeiou])y$/, '$1ie') + 's'; });"),
          new Question(
              "audit",
              PlatformAssumptions.NO_AUDIT,
              "false",
              "var isAudited = false; TABLES.forEach(function (name) { each('sys_dictionary', 'name', name, 'elementISEMPTY', function (row) { isAudited = isAudited || /^(true|1)$/.test(text(row, 'audit')); }); }); return isAudited;"));
}
