package dev.prebug.stubs.importset;

import static dev.prebug.stubs.importset.TransformHook.ON_AFTER;
import static dev.prebug.stubs.importset.TransformHook.ON_BEFORE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prebug.core.http.Request;
import dev.prebug.core.http.Response;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The shapes are those of c_ImportSetAPI in the official REST API reference. */
class ImportSetApiTest extends ImportFixture {
  private Response post(String path, String body) {
    return sn.answer(Request.of("POST", "/api/now/" + path).withBody(body));
  }

  @Test
  void answersWithWhatBecameOfTheRowAndCanBeAskedAgain() {
    sn.addTransformMap(PEOPLE.field("u_name", "first_name"));

    Response response = post("v1/import/u_hr", "{\"u_id\": 7, \"u_name\": \"Åse\"}");

    assertThat(response.status()).isEqualTo(201);
    assertThat(response.body())
        .isEqualTo(
            """
            {"import_set":"ISET0010001","staging_table":"u_hr","result":[{"transform_map":"People",\
            "table":"sys_user","display_name":"name","display_value":"Åse",\
            "record_link":"https://prebug.service-now.example/api/now/table/sys_user/ID",\
            "status":"inserted","sys_id":"ID"}]}"""
                .replace("ID", column("sys_user", "sys_id").get(0)));
    String location = URI.create(response.headers().first("Location").orElseThrow()).getPath();
    assertThat(sn.answer(Request.of("GET", location)).body()).isEqualTo(response.body());
  }

  @Test
  void passesOnMessagesAndCustomFields() {
    sn.addTransformMap(
        PEOPLE
            .on(
                ON_BEFORE,
                "if (source.u_id == 'bad') { error = true; error_message = 'No \"bad\"'; }")
            .on(ON_AFTER, "status_message = 'Welcome'; response.id = target.employee_number"));

    assertThat(post("import/u_hr", "{\"u_id\":\"bad\"}").body())
        .contains("\"status\":\"error\",\"error_message\":\"No \\\"bad\\\"\"");
    assertThat(post("import/u_hr", "{\"u_id\":\"7\"}").body())
        .contains("\"status_message\":\"Welcome\",\"id\":\"7\"");
  }

  @Test
  void storesOtherValuesAsText() {
    sn.addTransformMap(PEOPLE);

    post("import/u_hr", "{\"u_id\": 1.50, \"u_title\": {\"a\": [1, true]}}");

    assertThat(sn.find("sys_user", "employee_number", "1.50").orElseThrow().get("title"))
        .isEqualTo("{a=[1, true]}");
  }

  @Test // c_ImportSetAPI
  void insertMultipleGoesByLabels() {
    sn.addTransformMap(PEOPLE);

    assertThatThrownBy(() -> post("import/u_hr/insertMultiple", "{\"records\":[{\"u_id\":\"1\"}]}"))
        .hasMessageContaining("'u_id', which is no column's label");
  }

  @Test
  void insertMultipleCanBeSetToTransformAtOnce() {
    sn.addTransformMap(PEOPLE);
    sn.insert(
        "sys_rest_insert_multiple",
        Map.of("source_table", "u_hr", "transformation", "synchronous"));
    sn.waive("column mapping by label");

    Response response =
        post("import/u_hr/insertMultiple", "{\"records\":[{\"Id\":\"1\"},{\"Id\":\"2\"}]}");

    assertThat(response.body())
        .contains("\"import_set_id\":\"" + column("sys_import_set", "sys_id").get(0));
    assertThat(column("sys_user", "employee_number")).containsExactly("1", "2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          POST | u_hr | {"u_id": | 400
          POST | u_hr | {} {} | 400
          POST | u_hr | [] | 400
          POST | u_hr | '' | 400
          POST | u_hr/insertMultiple | {"records":[1]} | 400
          POST | sys_user | {} | 400
          GET | u_hr/nope | '' | 404
          DELETE | u_hr/nope | '' | 405
          """)
  void refusesABadRequestAndStoresNothing(String method, String path, String body, int status) {
    sn.addTransformMap(PEOPLE);

    assertThat(sn.answer(Request.of(method, "/api/now/import/" + path).withBody(body)).status())
        .isEqualTo(status);
    assertThat(column("u_hr", "u_id")).isEmpty();
  }

  @Test
  void neverDropsAnUnknownColumnInSilence() {
    sn.addTransformMap(PEOPLE);

    assertThatThrownBy(() -> post("import/u_hr", "{\"u_idd\":\"1\"}"))
        .hasMessageContaining("u_hr.u_idd");
    assertThatThrownBy(() -> post("import/u_hr", "<request/>")).hasMessageContaining("XML");
  }

  @Test
  void insertMultipleJoinsAGroupAndRunsAfterAnotherSet() {
    sn.addTransformMap(PEOPLE);
    String body = "{\"records\":[{\"Id\":\"1\",\"Title\":\"%s\"}]}";
    post("import/u_hr/insertMultiple", body.formatted("first"));
    String group = column("sys_multi_import_set", "sys_id").get(0);

    Response second =
        post(
            "import/u_hr/insertMultiple?multi_import_set_id="
                + group
                + "&run_after="
                + column("sys_import_set", "sys_id").get(0),
            body.formatted("second"));
    clock.advance(Duration.ofSeconds(1));

    assertThat(second.body()).contains(group);
    assertThat(column("sys_user", "title")).containsExactly("second");
  }

  @Test
  void aSetThatWouldWaitForAnUnfinishedOneFailsByName() {
    sn.addTransformMap(PEOPLE);
    String unfinished = sn.insert("sys_import_set", Map.of());
    post("import/u_hr/insertMultiple?run_after=" + unfinished, "{\"records\":[{\"Id\":\"1\"}]}");

    assertThatThrownBy(() -> clock.advance(Duration.ofSeconds(1)))
        .hasMessageContaining("run_after");
  }
}
