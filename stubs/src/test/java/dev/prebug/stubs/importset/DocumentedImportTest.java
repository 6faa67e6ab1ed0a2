package dev.prebug.stubs.importset;

import static dev.prebug.stubs.importset.TransformHook.ON_BEFORE;
import static dev.prebug.stubs.importset.TransformHook.ON_COMPLETE;
import static dev.prebug.stubs.importset.TransformHook.ON_START;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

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
}
