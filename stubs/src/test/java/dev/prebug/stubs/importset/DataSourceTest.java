package dev.prebug.stubs.importset;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prebug.core.http.Response;
import dev.prebug.core.journal.Observation;
import dev.prebug.core.journal.ObservationKind;
import dev.prebug.stubs.InstanceFixture;
import dev.prebug.support.PoiLogging;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * From bytes to staging rows, as the pages on file data sources and their properties describe it.
 */
class DataSourceTest extends InstanceFixture {
  @TempDir Path folder;

  private String source(String... fields) {
    sn.addTransformMap(TransformMap.of("u_hr", "sys_user").coalesce("u_id", "user_name"));
    Map<String, String> values =
        new HashMap<>(Map.of("name", "HR", "import_set_table_name", "u_hr"));
    for (int i = 0; i < fields.length; i += 2) {
      values.put(fields[i], fields[i + 1]);
    }
    return sn.insert("sys_data_source", values);
  }

  private List<String> column(String name, byte[] content) throws IOException {
    return sn.importFrom("HR", Files.write(folder.resolve("file"), content)).stream()
        .map(row -> row.get(name))
        .toList();
  }

  private List<String> column(String name, String text) throws IOException {
    return column(name, text.getBytes(UTF_8));
  }

  private List<String> observed() {
    return sn.journal().observations().stream().map(Observation::kind).toList();
  }

  /** KB0721226. */
  @ParameterizedTest
  @CsvSource({
    "'',UTF-8,BjÃ¸rn",
    "charset=utf-8,UTF-8,Bjørn",
    "'',windows-1252,Bjørn",
    "'',UTF-16,Bjørn"
  })
  void csvIsWindows1252UnlessTheSourceSaysOtherwise(String properties, String charset, String name)
      throws IOException {
    source("properties", properties);

    assertThat(column("u_first_name", "id,First name\r\n1,Bjørn\r\n\r\n".getBytes(charset)))
        .containsExactly(name);
    assertThat(observed().contains(ObservationKind.FILE_READ_IN_WRONG_CHARSET))
        .isEqualTo(!name.equals("Bjørn"));
  }

  /** KB0727707. */
  @ParameterizedTest
  @ValueSource(strings = {"2", "2,b,c"})
  void aRaggedRowEndsTheLoadUnlessItMayBeSkipped(String ragged) throws IOException {
    source();
    String csv = "id,title\n1,a\n" + ragged + "\n3,c\n";

    assertThat(column("sys_import_state", csv)).containsExactly("pending");
    assertThat(log()).singleElement().asString().contains("Line 3", "expected 2");

    sn.property("com.glide.csv.loader.ignore_non_parseable_lines", "true");
    assertThat(column("u_id", csv)).containsExactly("1", "3");
  }

  @Test
  void aColumnIsSizedByTwentyRowsUnlessItMayGrow() throws IOException {
    source();
    String csv = "id,note\n" + "1,short\n".repeat(20) + "2," + "x".repeat(60);

    assertThat(column("u_note", csv).get(20)).hasSize(40);
    sn.property("com.glide.loader.verify_target_field_size", "true");
    assertThat(column("u_note", csv).get(20)).hasSize(60);
  }

  @Test
  void anotherDelimiterIsNamedAsTheCause() throws IOException {
    source();

    assertThat(column("sys_import_state", "id;name\n1;Kim")).containsExactly("skipped");
    assertThat(sn.journal().observations())
        .anyMatch(it -> it.example().contains("csv_delimiter is ','"));
  }

  @Test
  void labelsThatGiveOneNameKeepAColumnEach() throws IOException {
    source("properties", "charset=utf-8", "csv_delimiter", ";");

    assertThat(column("u__r_1", "id;År;Ør\n1;a;b")).containsExactly("b");
    assertThat(column("u__r_1", "id;Ør;År\n1;b;a")).containsExactly("b");
  }

  @Test
  void anExcelSheetIsReadFromItsHeaderRowAndItsTrueIsFalse() throws IOException {
    source("format", "Excel", "sheet_number", "2", "header_row", "2");
    sn.addTransformMap(
        TransformMap.of("u_hr", "sys_user").coalesce("u_id", "user_name").field("u_vip", "vip"));
    var bytes = new ByteArrayOutputStream();
    PoiLogging.startQuietly();
    try (var book = new XSSFWorkbook()) {
      book.createSheet();
      var sheet = book.createSheet();
      sheet.createRow(0).createCell(0).setCellValue("A title");
      var header = sheet.createRow(1);
      var row = sheet.createRow(2);
      header.createCell(0).setCellValue("ID ");
      row.createCell(0).setCellValue(12345678901L);
      header.createCell(1).setCellValue("VIP");
      row.createCell(1).setCellValue(true);
      header.createCell(2).setCellValue("Start");
      row.createCell(2).setCellValue(LocalDate.of(2026, 3, 4));
      row.getCell(2).setCellStyle(book.createCellStyle());
      row.getCell(2).getCellStyle().setDataFormat((short) 14);
      book.write(bytes);
    }

    assertThat(column("u_start", bytes.toByteArray())).containsOnly("2026-03-04 00:00:00");
    assertThat(stored("12345678901", "vip")).isEqualTo("false");
    sn.property("glide.transform.boolean.casesensitive", "false").importFrom("HR");
    assertThat(stored("12345678901", "vip")).isEqualTo("true");
    // r_AvailableSystemProperties: glide.import_excel.use_only_user_session_date_format
    sn.property("glide.sys.date_format", "dd.MM.yyyy").importFrom("HR");
    assertThat(sn.find("u_hr", "u_start", "04.03.2026 00:00:00")).isPresent();

    expect(
        """
        var file = new GlideRecord('sys_attachment'); file.query(); file.next();
        var p = new sn_impex.GlideExcelParser(); p.setSheetNumber(1);
        [p.parse(new GlideSysAttachment().getContentStream(file.sys_id)), p.getColumnHeaders(),
         p.next() && p.next() && p.getRow()['A title'], p.next()].join()""",
        "true,A title,12345678901,false");
    expect(
        """
        var file = new GlideRecord('sys_attachment'); file.query(); file.next();
        var p = new sn_impex.GlideExcelParser(); p.setSheetNumber(1); p.setHeaderRowNumber(1);
        p.parse(new GlideSysAttachment().getContentStream(file.sys_id));
        p.next() && p.getRow()[p.getColumnHeaders()[0]]""",
        "12345678901");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      //       | [{"id": 1}, {"id": 2}]                          | 1,2
      /a/a     | {"a": [{"id": 1.50}]}                           | 1.50
      /a/b/b   | {"a": {"b": [{"id": 1}]}}                       | 1
      /a/a/b/b | {"a": [{"b": [{"id": 1}]}, {"b": [{"id": 2}]}]} | 1,2
      /a       | {"a": [{"id": 1}]}                              | ''
      //       | [{"id": {"x": [1], "y": 2}}]                    | {"y":2}
      """)
  void aJsonPathNamesAnArrayTwice(String path, String json, String ids) throws IOException {
    source("format", "JSON", "jpath_root_node", path);

    assertThat(String.join(",", column("u_id", json))).isEqualTo(ids);
    assertThat(observed().contains(ObservationKind.IMPORT_LOAD_FAILED)).isEqualTo(ids.isEmpty());
  }

  @ParameterizedTest
  @CsvSource({"JSON,{}", "XML,<b/>"})
  void aPathThatSelectsNothingIsObserved(String format, String content) throws IOException {
    source("format", format, "jpath_root_node", "/a/a", "xpath_root_node", "/a");

    assertThat(column("u_id", content)).isEmpty();
    assertThat(observed()).containsExactly(ObservationKind.LOOKUP_FOUND_NOTHING);
  }

  @Test
  void anXmlFieldThatTheFirstTenLackIsLost() throws IOException {
    source("format", "XML", "xpath_root_node", "/all/p", "expand_node_children", "true");
    String xml =
        "<all>"
            + "<p><id>1</id><n><last>Lo</last></n><late/></p>".repeat(10)
            + "<p><id>2</id><late>x</late></p></all>";

    assertThat(column("u_n_last", xml)).hasSize(11).startsWith("Lo");
    expect("new GlideRecord('sys_dictionary').get('element', 'u_late')", false);
    sn.property("glide.db.impex.XMLLoader.max.scan_nodes", "-1");
    assertThat(column("u_late", xml)).endsWith("x");
  }

  @ParameterizedTest
  @CsvSource({"CSV,'id\n\"open'", "JSON,[{", "XML,<a>", "Excel,text"})
  void aBrokenFileIsAnErrorInTheLog(String format, String content) throws IOException {
    source("format", format, "jpath_root_node", "//", "xpath_root_node", "/a");

    assertThat(column("u_id", content)).isEmpty();
    assertThat(log()).singleElement().asString().startsWith("Could not load HR");
  }

  @Test
  void aZippedFileIsFetchedFromAServer() throws IOException {
    source(
        "file_retrieval_method",
        "SFTP",
        "scp_server",
        "files.example.com",
        "file_path",
        "out/${day} all.zip",
        "scp_user_name",
        "a",
        "scp_password",
        "b",
        "zipped",
        "true");
    var bytes = new ByteArrayOutputStream();
    try (var zip = new ZipOutputStream(bytes)) {
      zip.putNextEntry(new ZipEntry("all.csv"));
      zip.write("id\nkim".getBytes(UTF_8));
    }
    sn.property("day", "mon")
        .connect(
            "sftp://files.example.com/out/mon%20all.zip",
            request ->
                Response.of(
                        request.headers().values("Authorization").contains("Basic YTpi")
                            ? 200
                            : 401)
                    .withHeader("Content-Type", "application/zip; charset=ISO-8859-1")
                    .withBody(bytes.toString(ISO_8859_1)));

    assertThat(sn.importFrom("HR"))
        .map(row -> row.get("sys_import_state"))
        .containsExactly("inserted");
  }

  @Test
  void aScriptLoadsRowsAndKnowsItsLastSuccess() {
    source(
        "type",
        "CUSTOM",
        "data_loader",
        "import_set_table.addColumn('id', 60); import_set_table.insert({id: 'since ' + last_success_import_time});");

    assertThat(sn.importFrom("HR").get(0).get("u_id")).isEqualTo("since null");
    assertThat(sn.importFrom("HR").get(0).get("u_id")).isEqualTo("since 2026-07-01 10:00:00");
  }

  @Test
  void aScriptParsesLines() throws IOException {
    source(
        "format",
        "Custom (Parse by Script)",
        "parsing_script",
        "line.split(';').forEach(function (id) { result.addRow({id: id}); }); result.setSkip(line[0] == '#');");

    assertThat(column("u_id", "a;b\n#c\nd")).containsExactly("a", "b", "d");
  }

  @Test
  void aScheduledImportRunsItsScriptsAndThenItsChild() {
    load(
        folder,
        "sys_data_source",
        "<sys_id>d</sys_id><name>HR</name><import_set_table_name>u_hr</import_set_table_name><file_retrieval_method>HTTPS</file_retrieval_method><scp_server>hr.example.com</scp_server>",
        "scheduled_import_set",
        """
          <sys_id>a</sys_id><name>Hourly</name><data_source>d</data_source>
          <run_type>periodically</run_type><run_period>1970-01-01 01:00:00</run_period>
          <run_start>2026-07-01 11:00:00</run_start>
          <pre_script_bool>true</pre_script_bool><post_script_bool>true</post_script_bool>
          <pre_script>cancel = new Date().getHours() == 13; data_source.file_path = '/kim';</pre_script>
          <post_script>gs.info(import_set.state)</post_script>""",
        "scheduled_import_set",
        """
          <name>After</name><data_source>d</data_source><run_type>parent</run_type><parent>a</parent>
          <pre_script_bool>true</pre_script_bool><pre_script>gs.info('child'); cancel = true</pre_script>""");
    sn.addTransformMap(TransformMap.of("u_hr", "sys_user").coalesce("u_id", "user_name"));
    sn.connect(
        "https://hr.example.com",
        request -> Response.of(200).withBody("id\n" + request.uri().getPath()));

    clock.advance(Duration.ofHours(1));
    assertThat(log()).isEmpty();
    clock.advance(Duration.ofHours(1));

    assertThat(log()).containsExactly("processed", "child");
    assertThat(names("")).isEqualTo("/kim");
  }

  @Test
  void aScheduledImportCanBeInsertedAndRunByName() {
    String source = source("type", "CUSTOM", "data_loader", "import_set_table.insert({id: 'kim'})");
    sn.insert(
        "scheduled_import_set",
        Map.of("name", "Now", "data_source", source, "run_type", "on_demand"));

    sn.run("Now");

    assertThat(names("")).isEqualTo("kim");
    assertThat(observed()).doesNotContain(ObservationKind.WARNED_AGAINST);
  }

  @Test // t_ScheduleADataImport.md: Run as
  void anImportWithNoUserRunsAsTheGuest() {
    String source = source("type", "CUSTOM", "data_loader", "gs.info(gs.getUserName())");
    String job =
        sn.insert(
            "scheduled_import_set",
            Map.of("name", "Now", "data_source", source, "run_type", "on_demand"));
    sn.update("scheduled_import_set", job, Map.of("run_as", ""));

    sn.run("Now");

    assertThat(log()).contains("guest");
  }

  @Test // KB0779401
  void anImportAsAUserWithoutImportRolesIsObserved() {
    String source = source("type", "CUSTOM", "data_loader", "import_set_table.insert({id: 'kim'})");
    sn.insert(
        "scheduled_import_set",
        Map.of(
            "name", "Now", "data_source", source, "run_type", "on_demand", "run_as", user("ann")));

    sn.run("Now");

    assertThat(observed()).contains(ObservationKind.WARNED_AGAINST);
  }

  @Test
  void aDamagedSourceNamesItsFile() {
    load(
        folder,
        "sys_data_source",
        "<name>HR</name><import_set_table_name>u_hr</import_set_table_name><format>XML</format><xpath_root_node>/[</xpath_root_node>");

    assertThatThrownBy(() -> column("u_id", "<a/>"))
        .hasMessageContainingAll("xpath_root_node '/['", "export.xml:2");
  }

  /** KB0563524, and the page on transformation event scripts. */
  @Test
  void onAfterDoesNotSeeIgnoreAndAnEventFollowsTheImport() {
    sn.addTransformMap(
        TransformMap.of("u_hr", "sys_user")
            .coalesce("u_id", "user_name")
            .on(TransformHook.ON_BEFORE, "ignore = true")
            .on(TransformHook.ON_AFTER, "gs.info(ignore)"));
    sn.addScript("Done", "gs.info(current.state)").addScriptAction("import.finished", "Done");

    sn.importRows("u_hr", List.of(Map.of("u_id", "kim")));
    clock.advance(Duration.ZERO);

    assertThat(log()).containsExactly("false", "processed");
  }

  @Test // r_ImportSetsProperties.md: max_scan_rows
  void theSampleCannotBeMadeLargerForJson() throws IOException {
    source("format", "JSON", "jpath_root_node", "//");
    sn.property("com.glide.loader.max_scan_rows", "100");
    String json =
        "["
            + "{\"id\":1,\"note\":\"short\"},".repeat(20)
            + "{\"id\":2,\"note\":\""
            + "x".repeat(60)
            + "\"}]";

    assertThat(column("u_note", json).get(20)).hasSize(40);
  }

  @Test // r_ImportSetsProperties.md: preserve.leading.spaces
  void aCellLosesItsLeadingNonBreakingSpaces() throws IOException {
    source("format", "Excel");
    var bytes = new ByteArrayOutputStream();
    PoiLogging.startQuietly();
    try (var book = new XSSFWorkbook()) {
      var sheet = book.createSheet();
      sheet.createRow(0).createCell(0).setCellValue("id");
      sheet.createRow(1).createCell(0).setCellValue("\u00a0kim ");
      book.write(bytes);
    }

    assertThat(column("u_id", bytes.toByteArray())).containsExactly("kim");
    sn.property("glide.import_set.preserve.leading.spaces", "true");
    assertThat(column("u_id", bytes.toByteArray())).containsExactly("\u00a0kim");
  }

  @Test // c_ImportSetsKeyConcepts.md
  void aQuoteInAValueThatIsNotQuotedIsWarnedAgainst() throws IOException {
    source();

    assertThat(column("u_size", "id,size\n1,\"24\"\"\"")).containsExactly("24\"");
    assertThat(observed()).doesNotContain(ObservationKind.WARNED_AGAINST);
    column("u_size", "id,size\n1,24\"");
    assertThat(observed()).contains(ObservationKind.WARNED_AGAINST);
  }

  @ParameterizedTest // r_FTPDataSourceExtendedProperties.md
  @CsvSource({
    "SFTP,'',true",
    "FTP,remove_file=false,false",
    "FTP,'remove_file=false,rename_file=true',true",
    "SCP,'',false"
  })
  void aFileThatAnInstanceTakesAwayIsObserved(String method, String properties, boolean isGone) {
    source(
        "file_retrieval_method",
        method,
        "scp_server",
        "files.example.com",
        "properties",
        properties);
    sn.connect(
        method.toLowerCase(Locale.ROOT) + "://files.example.com",
        request -> Response.of(200).withBody("id\nkim"));

    sn.importFrom("HR");

    assertThat(observed().contains(ObservationKind.WARNED_AGAINST)).isEqualTo(isGone);
  }

  @Test // custom-type-data-source.md
  void aScriptsColumnKeepsTheLengthThatItWasGiven() {
    source(
        "type",
        "CUSTOM",
        "data_loader",
        "import_set_table.addColumn('note', 50); import_set_table.insert({id: import_set_table.getMaximumRows(), note: Array(61).join('x')})");

    assertThat(sn.importFrom("HR"))
        .map(row -> row.get("u_id") + " " + row.get("u_note").length())
        .containsExactly("-1 50");
  }

  @Test // concurrent-imports.md: hierarchical imports
  void childrenRunInTheirOrderAndOnlyIfTheirConditionHolds() {
    String job =
        "<name>%1$s</name><data_source>d</data_source><pre_script_bool>true</pre_script_bool><pre_script>gs.info('%1$s')</pre_script>";
    String child = job + "<run_type>parent</run_type><parent>a</parent><order>%2$s</order>";
    load(
        folder,
        "sys_data_source",
        "<sys_id>d</sys_id><name>HR</name><import_set_table_name>u_hr</import_set_table_name><type>CUSTOM</type><data_loader>1</data_loader>",
        "scheduled_import_set",
        job.formatted("units") + "<sys_id>a</sys_id><run_type>on_demand</run_type>",
        "scheduled_import_set",
        child.formatted("managers", 200),
        "scheduled_import_set",
        child.formatted("never", 150)
            + "<conditional>true</conditional><condition>false</condition>",
        "scheduled_import_set",
        child.formatted("people", 100));
    sn.addTransformMap(TransformMap.of("u_hr", "sys_user").coalesce("u_id", "user_name"));

    sn.run("units");
    clock.advance(Duration.ofMinutes(1));

    assertThat(log()).containsExactly("units", "people", "managers");
  }

  @Test // concurrent-imports.md, t_ScheduleADataImport.md
  void aConcurrentImportFailsUntilItIsWaived() {
    String source = source("type", "CUSTOM", "data_loader", "import_set_table.insert({id: 'kim'})");
    sn.insert(
        "scheduled_import_set",
        Map.of(
            "name",
            "Now",
            "data_source",
            source,
            "run_type",
            "on_demand",
            "concurrent_import",
            true));

    assertThatThrownBy(() -> sn.run("Now"))
        .hasMessageContaining("sn.waive(\"concurrent imports\")");
    sn.waive("concurrent imports");
    sn.run("Now");

    assertThat(names("")).isEqualTo("kim");
  }

  @ParameterizedTest // c_DataSources.md
  @ValueSource(strings = {"JDBC", "LDAP", "OIDC", "REST", "data_stream"})
  void theOtherTypesFailByName(String type) {
    source("type", type);

    assertThatThrownBy(() -> sn.importFrom("HR")).hasMessageContaining("The " + type + " loading");
  }
}
