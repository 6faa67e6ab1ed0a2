package dev.prebug.stubs.importset;

import static dev.prebug.stubs.importset.TransformHook.ON_BEFORE;
import static dev.prebug.stubs.importset.TransformHook.ON_COMPLETE;
import static dev.prebug.stubs.importset.TransformHook.ON_START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prebug.core.http.Request;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** More statements of the pages under integrate-applications/system-import-sets. */
class DocumentedImportTest extends ImportFixture {
  @Test // r_MapWithTransformationEventScripts.md, r_TransformationScriptVariables.md
  void onStartHasNoRowYetAndOnCompleteHasTheLast() {
    sn.addTransformMap(
        PEOPLE
            .order(7)
            .on(
                ON_START,
                "gs.info([source.u_id.nil(), map.name, map.source_table, map.target_table, map.order].join())")
            .on(ON_COMPLETE, "gs.info([source.u_id, target.title].join())"));

    states("u_id=1;u_title=a", "u_id=2;u_title=b");

    assertThat(log()).containsExactly("true,People,u_hr,sys_user,7", "2,b");
  }

  @Test // r_FieldMapScriptVars.md
  void aCoalescingScriptDoesNotKnowTheAction() {
    sn.addTransformMap(
        TransformMap.of("u_hr", "sys_user")
            .field("u_id", "user_name")
            .field(FieldMap.scripted("answer = 'k' + (action || '')", "employee_number").coalesce())
            .field(FieldMap.scripted("answer = action", "title")));

    states("u_id=1", "u_id=1");

    assertThat(column("sys_user", "employee_number")).containsExactly("k");
    assertThat(column("sys_user", "title")).containsExactly("update");
  }

  @Test // c_ImportSetCoalesce.md
  void aScriptCanKeepAnImportToUpdates() {
    sn.insert("sys_user", Map.of("employee_number", "1"));
    sn.addTransformMap(PEOPLE.on(ON_BEFORE, "ignore = action == 'insert'"));

    assertThat(states("u_id=1;u_title=a", "u_id=2;u_title=b"))
        .containsExactly("updated", "ignored");
  }

  @Test // c_MapExplicitTransformMapScripts.md
  void theMapsScriptSeesTheMappedFieldsAndCanChooseTheClass() {
    sn.addTransformMap(
        TransformMap.of("u_hr", "cmdb_ci_server")
            .field("u_os", "os")
            .script("target.sys_class_name = 'cmdb_ci_' + target.os + '_server'"));

    states("u_os=linux");

    assertThat(column("cmdb_ci_linux_server", "os")).containsExactly("linux");
  }

  @Test // c_MappingOptions.md
  void aTwelveHourFormatTurnsNoonIntoMidnight() {
    sn.property("glide.sys.default.tz", "UTC");
    sn.addTransformMap(
        TransformMap.of("u_hr", "incident")
            .field(FieldMap.of("u_due", "due_date").dateFormat("dd-MM-yyyy hh:mm:ss")));

    states("u_due=02-01-2026 12:30:00");

    assertThat(column("incident", "due_date")).containsExactly("2026-01-02 00:30:00");
  }

  @Test // r_ImportRunHistory.md
  void aRejectedValueHasTheErrorCodeOfItsKind() {
    TransformMap map = TransformMap.of("u_hr", "incident");
    for (String field : new String[] {"caller_id", "category", "watch_list"}) {
      map = map.field(FieldMap.of("u_" + field, field).choiceAction(ChoiceAction.REJECT));
    }
    sn.addTransformMap(map);

    states("u_caller_id=x", "u_category=x", "u_watch_list=x");

    assertThat(column("sys_import_set_row_error", "error_code"))
        .containsExactly("100", "200", "300");
  }

  @Test // r_ImportSetMode.md
  void aSynchronousSetThatIsLoadedIsFollowedByANewOne() {
    sn.addTransformMap(PEOPLE);
    String insert = "var s = new GlideRecord('u_hr'); s.u_id = gs.generateGUID(); s.insert()";
    js(insert);
    sn.update(
        "sys_import_set", column("sys_import_set", "sys_id").get(0), Map.of("state", "loaded"));
    js(insert);

    assertThat(column("sys_import_set", "state")).containsExactly("loaded", "loading");
    assertThat(column("u_hr", "sys_import_state")).containsExactly("inserted", "inserted");
  }

  @Test // r_ImportSetMode.md
  void aSetThatIsMadeAsynchronousHoldsNewRows() {
    sn.addTransformMap(PEOPLE);
    String insert = "var s = new GlideRecord('u_hr'); s.u_id = gs.generateGUID(); s.insert()";
    js(insert);
    sn.update(
        "sys_import_set",
        column("sys_import_set", "sys_id").get(0),
        Map.of("mode", "asynchronous"));
    js(insert);

    assertThat(column("u_hr", "sys_import_state")).containsExactly("inserted", "pending");
  }

  @Test // r_ImportSetsProperties.md: log_to_table, importlog_level
  void onlyInformationNeedsThePropertyToReachTheImportLog() {
    sn.addTransformMap(PEOPLE.on(ON_START, "log.info('i'); log.warn('w'); log.error('e')"));

    states("u_id=1");
    assertThat(column("import_log", "message")).containsExactly("w", "e");

    sn.property("glide.importlog.log_to_table", "true")
        .property("com.glide.import_set.importlog_level", "ERROR");
    states("u_id=1");
    assertThat(column("import_log", "message")).containsExactly("w", "e", "e");
  }

  @Test // c_CreatingNewTransformMaps.md
  void anUnknownSysIdBecomesTheNameOfANewRow() {
    String unknown = "a".repeat(32);
    sn.addTransformMap(PEOPLE.field("u_unit", "department"));

    states("u_id=1;u_unit=" + unknown);

    assertThat(column("cmn_department", "name")).containsExactly(unknown);
  }

  @Test // t_AddOnBeforeScriptToTransformMap.md
  void aScriptCanKeepTheSourcesSysId() {
    sn.addTransformMap(
        PEOPLE.on(ON_BEFORE, "if (action == 'insert') target.setNewGuidValue(source.u_title)"));

    states("u_id=1;u_title=" + "b".repeat(32));

    assertThat(column("sys_user", "sys_id")).containsExactly("b".repeat(32));
    assertThat(column("u_hr", "sys_target_sys_id")).containsExactly("b".repeat(32));
  }

  @Test // c_MappingOptions.md
  void aDurationComesFromMillisecondsAndADateMayNameItsZone() {
    sn.addTransformMap(
        TransformMap.of("u_hr", "incident")
            .field("u_time", "short_description")
            .field(FieldMap.of("u_due", "due_date").dateFormat("MM-dd-yyyy HH:mm:ss z"))
            .script("target.calendar_duration.setDateNumericValue(source.u_time)"));

    states("u_time=90000;u_due=01-02-2026 13:00:00 EST");

    assertThat(column("incident", "calendar_duration")).containsExactly("1970-01-01 00:01:30");
    assertThat(column("incident", "due_date")).containsExactly("2026-01-02 18:00:00");
  }

  @Test // import-run-details.md
  void rowsCountFromZeroAndTheTotalHoldsEveryOutcome() {
    sn.addTransformMap(PEOPLE);

    states("u_id=1", "u_id=1", "u_id=");

    assertThat(column("u_hr", "sys_import_row")).containsExactly("0", "1", "2");
    assertThat(column("sys_import_set_run", "total")).containsExactly("3");
  }

  @Test // c_ImportSetsKeyConcepts.md: it takes the place of the maps
  void aRobustTransformerFailsByNameAlthoughThereIsAMap(@TempDir Path folder) {
    load(
        folder,
        "sys_robust_import_set_transformer",
        "<name>Robust HR</name><active>true</active><source_table>u_hr</source_table>");
    sn.addTransformMap(PEOPLE);

    assertThatThrownBy(() -> states("u_id=1")).hasMessageContaining("Robust HR");
    assertThat(column("sys_user", "sys_id")).isEmpty();
  }

  @Test // t_PostCSVOrExcelFilesToImportSet.md, c_WebServiceImportSets.md,
  // r_StandardImportSetTables.md
  void theOtherWaysInFailByName() {
    sn.addTransformMap(PEOPLE);

    Map.of(
            "/sys_import.do?sysparm_import_set_tablename=u_hr",
            "sys_import.do",
            "/u_hr.do?SOAP",
            "u_hr.do",
            "/api/now/import/imp_notification",
            "imp_notification")
        .forEach(
            (path, name) ->
                assertThatThrownBy(() -> sn.answer(Request.of("POST", path).withBody("{}")))
                    .hasMessageContaining(name));
  }
}
