package dev.prebug.stubs.importset;

import static dev.prebug.stubs.importset.TransformHook.ON_COMPLETE;
import static dev.prebug.stubs.importset.TransformHook.ON_START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prebug.core.http.Request;
import dev.prebug.core.http.Response;
import dev.prebug.core.journal.ObservationKind;
import dev.prebug.core.state.Row;
import dev.prebug.stubs.store.FieldDefinition;
import dev.prebug.stubs.store.TableDefinition;
import dev.prebug.support.PoiLogging;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What ServiceNow's support articles say of imports. Each test names its article. */
class ImportArticlesTest extends ImportFixture {
  @TempDir Path folder;

  private String source(Map<String, String> settings) {
    var all = new HashMap<>(Map.of("name", "HR", "import_set_table_name", "u_hr"));
    all.putAll(settings);
    return sn.insert("sys_data_source", all);
  }

  private List<Row> importText(String text) throws IOException {
    return sn.importFrom("HR", Files.writeString(folder.resolve("file"), text));
  }

  /** Saves a sheet with one person, who has a number in the column Badge. */
  private Path workbook(double badge) throws IOException {
    PoiLogging.startQuietly();
    Path file = folder.resolve("people.xlsx");
    try (var book = new XSSFWorkbook();
        OutputStream out = Files.newOutputStream(file)) {
      var sheet = book.createSheet();
      sheet.createRow(0).createCell(0).setCellValue("Badge");
      sheet.createRow(1).createCell(0).setCellValue(badge);
      book.write(out);
    }
    return file;
  }

  private void loadColumn(String table, String name, String type, String... more) {
    String[] records = new String[4 + more.length];
    records[0] = "sys_db_object";
    records[1] = "<name>u_hr</name><super_class name=\"sys_import_set_row\"/>";
    records[2] = "sys_dictionary";
    records[3] =
        "<name>%s</name><element>%s</element><internal_type>%s</internal_type>"
            .formatted(table, name, type);
    System.arraycopy(more, 0, records, 4, more.length);
    load(folder, records);
  }

  private Response post(String path) {
    return sn.answer(Request.of("POST", path).withBody("{\"u_id\": \"1\"}"));
  }

  @Test // KB0634725
  void onlyATopLevelVariableOfOnStartLastsUntilOnComplete() {
    sn.addTransformMap(
        PEOPLE
            .on(ON_START, "var kept = 1; (function () { var lost = 2; })();")
            .on(ON_COMPLETE, "log.info(typeof kept + ' ' + typeof lost)"));

    states("u_id=1");

    assertThat(log()).singleElement().asString().contains("number undefined");
  }

  @Test // KB0789936
  void thePostScriptRunsAlthoughNothingCouldBeLoaded() {
    sn.addTransformMap(PEOPLE);
    sn.connect("https://files.example.com", request -> Response.of(401));
    String source =
        source(Map.of("file_retrieval_method", "HTTPS", "scp_server", "files.example.com"));
    sn.insert(
        "scheduled_import_set",
        Map.of(
            "name",
            "Nightly",
            "data_source",
            source,
            "post_script_bool",
            true,
            "post_script",
            "gs.info('deactivating the rest')"));

    sn.run("Nightly");

    assertThat(log()).last().isEqualTo("deactivating the rest");
  }

  @Test // KB0788959
  void aNewKeyWithATakenUserNameIsAnError() {
    sn.addTransformMap(PEOPLE.field("u_login", "user_name"));

    assertThat(states("u_id=1;u_login=kim", "u_id=2;u_login=kim"))
        .containsExactly("inserted", "error");
  }

  @Test // KB0635222
  void aShortStagingColumnCutsAReferenceSoThatItMatchesNothing() {
    String name = "CN=" + "x".repeat(50);
    user("boss", "title", name);
    sn.declare(
        TableDefinition.staging("u_hr")
            .fields(List.of(FieldDefinition.field("u_boss").maxLength(40))));
    sn.addTransformMap(
        PEOPLE.field(
            FieldMap.of("u_boss", "manager")
                .referencedField("title")
                .choiceAction(ChoiceAction.IGNORE)));

    states("u_id=1;u_boss=" + name);

    assertThat(column("sys_user", "manager")).containsExactly("", "");
  }

  @Test // KB0754968
  void onlyPendingRowsAreTransformed() {
    sn.addTransformMap(PEOPLE);

    states("u_id=1;sys_import_state=ignored", "u_id=2");

    assertThat(column("sys_user", "employee_number")).containsExactly("2");
  }

  @Test // KB0790001
  void aStagingColumnOfTypeDateLosesADayInAnotherFormat() throws IOException {
    loadColumn("u_hr", "u_born", "glide_date");
    sn.addTransformMap(PEOPLE);
    source(Map.of());

    assertThat(importText("id,born\n1,31/12/2022").get(0).get("u_born")).isEmpty();
  }

  @Test // KB0790011
  void aFieldMapThatWouldChangeASysIdFailsByName() {
    sn.addTransformMap(PEOPLE.field("u_guid", "sys_id"));
    states("u_id=1;u_guid=" + "a".repeat(32));

    assertThat(states("u_id=1;u_guid=" + "a".repeat(32))).containsExactly("ignored");
    assertThatThrownBy(() -> states("u_id=1;u_guid=" + "b".repeat(32)))
        .hasMessageContaining("sys_id");
  }

  @ParameterizedTest // KB0815399, c_MappingOptions. The clock is at 15:00 in Oslo, 13:00 UTC.
  @CsvSource({
    "sys_created_on, HH, 13:00:00, false",
    "sys_created_on, hh, 01:00:00, true",
    "u_seen, HH, 10:30:00, false",
    "u_seen, hh, 22:30:00, true"
  })
  void aTwelveHourFormatLosesTheAfternoon(String field, String hours, String utc, boolean warns) {
    clock.advance(Duration.ofHours(3));
    sn.addTransformMap(
        PEOPLE
            .field("u_seen", "city")
            .field(
                FieldMap.of(field, "last_login_time")
                    .dateFormat("yyyy-MM-dd " + hours + ":mm:ss")));

    states("u_id=1;u_seen=2026-07-01 12:30:00");

    assertThat(column("sys_user", "last_login_time").get(0)).endsWith(utc);
    assertThat(observed()).hasSize(warns ? 1 : 0);
  }

  @Test // KB0538141
  void aDateThatOnlySeemsToFitItsFormatIsObserved() {
    sn.addTransformMap(PEOPLE.field(FieldMap.of("u_seen", "last_login").dateFormat("MM/dd/yyyy")));

    states("u_id=1;u_seen=12/31/2025");
    assertThat(observed()).isEmpty();

    states("u_id=1;u_seen=31/12/2025");
    assertThat(observed())
        .containsExactly(ObservationKind.DATE_NOT_UNDERSTOOD + ": sys_user.last_login");
  }

  @Test // KB0755902
  void aColumnThatBeganWithSmallExcelNumbersCannotHoldTwelveDigits() throws IOException {
    sn.addTransformMap(PEOPLE);
    source(Map.of("format", "Excel"));

    assertThat(sn.importFrom("HR", workbook(99_999_999_999d)).get(0).get("u_badge"))
        .isEqualTo("99999999999");
    assertThat(sn.importFrom("HR", workbook(123_456_789_012d)).get(0).get("u_badge"))
        .isEqualTo("10000000000");
    assertThat(observed()).contains(ObservationKind.IMPORT_DROPPED_VALUE + ": u_hr.u_badge");
  }

  @Test // KB0755902
  void aColumnThatBeganWithTwelveDigitsKeepsThem() throws IOException {
    sn.addTransformMap(PEOPLE);
    source(Map.of("format", "Excel"));

    assertThat(sn.importFrom("HR", workbook(123_456_789_012d)).get(0).get("u_badge"))
        .isEqualTo("123456789012");
  }

  @Test // KB0783720
  void aWorkbookThatIsReadAsCsvIsNamedAsTheCause() throws IOException {
    sn.addTransformMap(PEOPLE);
    source(Map.of());

    sn.importFrom("HR", workbook(1));

    assertThat(log()).singleElement().asString().contains("control characters");
  }

  @Test // KB0792506
  void theSizeOfARowIsInBytes() {
    sn.declare(
        TableDefinition.staging("u_hr")
            .fields(List.of(FieldDefinition.field("u_text").maxLength(9000))));
    sn.addTransformMap(PEOPLE);

    assertThat(states("u_id=1;u_text=" + "o".repeat(5000))).containsExactly("inserted");
    assertThatThrownBy(() -> states("u_id=2;u_text=" + "ø".repeat(5000)))
        .hasMessageContaining("maximum row size");
  }

  @Test // KB0815548, KB0656550
  void aListOfChoicesIsMatchedItemByItemAndWarnedAgainst() {
    String choice =
        "<name>sys_user</name><element>u_days</element><value>%s</value><label>%s</label>";
    loadColumn(
        "sys_user",
        "u_days",
        "glide_list",
        "sys_choice",
        choice.formatted("1", "Monday"),
        "sys_choice",
        choice.formatted("2", "Tuesday"));
    sn.addTransformMap(PEOPLE.field("u_days", "u_days"));

    states("u_id=1;u_days=Monday, Tuesday");

    assertThat(column("sys_user", "u_days")).containsExactly("1,2");
    assertThat(observed()).containsExactly(ObservationKind.WARNED_AGAINST + ": sys_user.u_days");
  }

  @Test // KB0550021
  void anXmlRowThatHoldsAnElementOfItsOwnNameEndsTheLoad() throws IOException {
    sn.addTransformMap(PEOPLE);
    String source = source(Map.of("format", "XML", "xpath_root_node", "//item"));
    String xml = "<all><item><id>1</id><item>a</item></item></all>";

    importText(xml);
    assertThat(column("sys_user", "employee_number")).isEmpty();
    assertThat(observed()).contains(ObservationKind.IMPORT_LOAD_FAILED + ": HR");

    sn.update("sys_data_source", source, Map.of("xpath_root_node", "/all/item"));
    assertThat(importText(xml)).map(row -> row.get("u_item")).containsExactly("a");
  }

  @Test // KB0622077
  void aRelativePathWithAConditionLoadsNothing() throws IOException {
    sn.addTransformMap(PEOPLE);
    String source = source(Map.of("format", "XML", "xpath_root_node", "//item[id='1']"));
    String xml = "<all><item><id>1</id></item><item><id>2</id></item></all>";

    assertThat(importText(xml)).isEmpty();
    assertThat(observed()).contains(ObservationKind.IMPORT_LOAD_FAILED + ": HR");

    sn.update("sys_data_source", source, Map.of("xpath_root_node", "/all/item[id='1']"));
    assertThat(importText(xml)).hasSize(1);
  }

  @Test // KB0758037
  void noImportOrScriptAddsAMemberToAGroupWithSecurityAdmin() {
    String group = sn.insert("sys_user_group", Map.of("name", "Security"));
    String role = sn.insert("sys_user_role", Map.of("name", "security_admin"));
    sn.insert("sys_group_has_role", Map.of("group", group, "role", role));
    sn.addTransformMap(TransformMap.of("u_in", "sys_user_grmember").field("u_group", "group"));
    sn.addScript(
        "Add",
        "var m = new GlideRecord('sys_user_grmember'); m.group = '" + group + "'; m.insert()");

    assertThat(sn.importRows("u_in", List.of(Map.of("u_group", group))))
        .map(row -> row.get("sys_import_state"))
        .containsExactly("error");
    assertThat(sn.run("Add")).isNull();
    assertThat(sn.insert("sys_user_grmember", Map.of("group", group))).isNotNull();
  }

  @Test // KB0758158
  void theTableApiTransformsAStagingRowAtOnce() {
    sn.addTransformMap(PEOPLE);

    assertThat(post("/api/now/table/u_hr").body()).contains("\"sys_import_state\":\"inserted\"");
  }

  @Test // KB0813776, r_ImportSetMode
  void theApiAnswersWithAnErrorForARowThatStaysPending() {
    sn.addTransformMap(PEOPLE);
    post("/api/now/import/u_hr");
    sn.update(
        "sys_import_set",
        column("sys_import_set", "sys_id").get(0),
        Map.of("mode", "asynchronous"));

    assertThat(post("/api/now/import/u_hr").body())
        .contains("\"status\":\"error\"", "Invalid table");
    assertThat(column("u_hr", "sys_import_state")).containsExactly("inserted", "pending");
  }

  @Test // KB0564204
  void aMapWithoutBusinessRulesStillStampsTheRow() {
    sn.addTransformMap(PEOPLE.withoutBusinessRules());
    states("u_id=1;u_title=Cook");
    clock.advance(Duration.ofHours(1));

    states("u_id=1;u_title=Chef");

    assertThat(column("sys_user", "sys_updated_on")).containsExactly("2026-07-01 11:00:00");
    assertThat(column("sys_user", "sys_mod_count")).containsExactly("1");
  }

  @Test // KB0564204, c_ImportSetsKeyConcepts
  void readingStagingRowsAfterAWeekListsThatAnInstanceDeletesThem() {
    sn.addTransformMap(PEOPLE);
    states("u_id=1");

    js("new GlideRecord('u_hr').query()");
    assertThat(sn.journal().assumptions()).noneMatch(it -> it.contains("Import Set Deleter"));

    clock.advance(Duration.ofDays(8));
    js("new GlideRecord('u_hr').query()");
    assertThat(sn.journal().assumptions()).anyMatch(it -> it.contains("Import Set Deleter"));
  }

  @Test // KB0792390, t_CreatingAFieldMap
  void aReferenceThatMatchesSeveralRowsIsObservedAsSuchAKeyIs() {
    user("a", "employee_number", "1", "title", "Boss");
    user("b", "employee_number", "1", "title", "Boss");
    sn.addTransformMap(PEOPLE.field(FieldMap.of("u_boss", "manager").referencedField("title")));

    states("u_id=1;u_boss=Boss");

    assertThat(observed())
        .containsExactlyInAnyOrder(
            ObservationKind.COALESCE_MATCHED_SEVERAL_ROWS + ": sys_user",
            ObservationKind.AMBIGUOUS_REFERENCE + ": sys_user.manager");
  }

  @Test // KB0533666
  void aManagerWhoComesLaterCanBeCollectedAndSetAtTheEnd() {
    sn.addTransformMap(
        PEOPLE
            .field(FieldMap.of("u_boss", "manager").referencedField("employee_number"))
            .on(TransformHook.ON_START, "var later = [];")
            .on(
                TransformHook.ON_FOREIGN_INSERT,
                "later.push(source.sys_id + ''); ignore = name == 'manager';")
            .on(
                TransformHook.ON_COMPLETE,
                """
                var row = new GlideRecord('u_hr'); row.addQuery('sys_id', 'IN', later); row.query();
                while (row.next()) {
                  var boss = new GlideRecord('sys_user'), person = new GlideRecord(row.sys_target_table);
                  boss.get('employee_number', row.u_boss); person.get(row.sys_target_sys_id);
                  person.manager = boss.sys_id; person.update();
                }"""));

    assertThat(states("u_id=1;u_boss=2", "u_id=2")).containsExactly("inserted", "inserted");
    assertThat(column("sys_user", "manager").get(0)).isEqualTo(column("sys_user", "sys_id").get(1));
  }

  @Test // KB3111626
  void aLoadedTextColumnWithNoLengthHoldsForty(@TempDir Path export) {
    load(
        export,
        "sys_db_object",
        "<name>u_hr</name><super_class name=\"sys_import_set_row\">x</super_class>",
        "sys_dictionary",
        "<name>u_hr</name><element>u_title</element><internal_type>string</internal_type>");
    sn.addTransformMap(PEOPLE);

    states("u_id=1;u_title=" + "x".repeat(50));

    assertThat(column("sys_user", "title")).containsExactly("x".repeat(40));
  }

  @Test // KB2685230
  void theCommentOfAnIgnoredRowNamesTheScript() {
    sn.addTransformMap(PEOPLE.on(TransformHook.ON_BEFORE, "ignore = true"));

    assertThat(staged("u_id=1").get(0).get("sys_import_state_comment"))
        .isEqualTo("Row transform ignored by onBefore script");
  }
}
