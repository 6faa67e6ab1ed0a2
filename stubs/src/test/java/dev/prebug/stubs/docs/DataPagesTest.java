package dev.prebug.stubs.docs;

import static dev.prebug.stubs.importset.ChoiceAction.IGNORE;
import static dev.prebug.stubs.importset.TransformHook.ON_BEFORE;
import static dev.prebug.stubs.store.FieldDefinition.field;
import static dev.prebug.stubs.store.TableDefinition.staging;
import static dev.prebug.stubs.store.TableDefinition.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.prebug.core.http.Request;
import dev.prebug.core.http.Response;
import dev.prebug.core.state.Row;
import dev.prebug.stubs.InstanceFixture;
import dev.prebug.stubs.ServiceNow;
import dev.prebug.stubs.importset.FieldMap;
import dev.prebug.stubs.importset.TransformMap;
import dev.prebug.stubs.inspect.Gap;
import dev.prebug.stubs.inspect.Inspection;
import dev.prebug.stubs.load.ExportFiles;
import dev.prebug.stubs.load.Skipped;
import dev.prebug.stubs.store.FieldType;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The code in servicenow-exports.md, servicenow-tables.md and import-sets.md. */
class DataPagesTest extends InstanceFixture {
  @Test
  void loadsAndInspects(@TempDir Path folder) {
    var files = new ExportFiles(folder);
    Path app =
        files.update(
            "app.xml",
            ExportFiles.record("sys_ui_page", "name=welcome"),
            ExportFiles.record(
                "sys_script_fix", "name=Onboard", "script=new Workflow().startFlow();"));
    Path rows =
        files.write(
            "users.xml", "<unload><sys_user><user_name>ola</user_name></sys_user></unload>");

    try (ServiceNow sn = ServiceNow.builder().load(app).load(rows).build()) {
      assertThat(sn.export().skipped().get("sys_ui_page")).map(Skipped::name).contains("welcome");
      assertThat(sn.find("sys_user", "user_name", "ola")).isPresent();
    }

    Inspection inspection = Inspection.of(app);
    assertThat(inspection.missing()).map(Gap::name).containsExactly("Workflow");
  }

  @Test
  void declaresTables() {
    sn.declare(
        table("sys_user").field("u_private_email").field("u_start", FieldType.DATE),
        table("u_onboarding")
            .extending("task")
            .numbered("ONB", 1001, 7)
            .reference("u_person", "sys_user")
            .field(field("u_kind").choice("new", "New hire").defaultValue("new"))
            .complete(),
        staging("u_hr_import", "u_id", "u_title"));

    expect(
        "var o = new GlideRecord('u_onboarding'); o.insert(); [o.number, o.u_kind.getDisplayValue()]",
        "ONB0001001,New hire");
  }

  @Test
  void importsRows() {
    sn.addTransformMap(
        TransformMap.of("u_hr_import", "sys_user")
            .coalesce("u_id", "employee_number")
            .field("u_title", "title")
            .field(
                FieldMap.of("u_boss", "manager")
                    .referencedField("employee_number")
                    .choiceAction(IGNORE))
            .on(ON_BEFORE, "ignore = source.u_title.nil();"));

    List<Row> staged =
        sn.importRows(
            "u_hr_import",
            List.of(Map.of("u_id", "007", "u_title", "Engineer"), Map.of("u_id", "008")));

    assertThat(staged)
        .map(row -> row.get("sys_import_state"))
        .containsExactly("inserted", "ignored");

    Response response =
        sn.answer(
            Request.of("POST", "/api/now/import/u_hr_import")
                .withBody("{\"u_id\": \"007\", \"u_title\": \"Manager\"}"));

    assertThat(response.body()).contains("\"status\":\"updated\"");
  }
}
