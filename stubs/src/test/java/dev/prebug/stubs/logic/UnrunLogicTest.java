package dev.prebug.stubs.logic;

import static dev.prebug.stubs.load.ExportFiles.record;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prebug.core.http.Request;
import dev.prebug.stubs.importset.TransformMap;
import dev.prebug.stubs.inspect.Gap;
import dev.prebug.stubs.inspect.Inspection;
import dev.prebug.stubs.load.ExportFiles;
import dev.prebug.stubs.script.ScriptException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnrunLogicTest extends LoadedFiles {
  @Test
  void aFlowFailsByNameOnlyWhenItsTriggerHolds() {
    load(flow("Page", "record_create", "table=incident", "condition=short_descriptionLIKEfire^EQ"));
    String id = insertIncident("A slow printer");
    sn.update("incident", id, Map.of("short_description", "On fire now"));
    sn.eval(
        "var i = new GlideRecord('incident'); i.short_description = 'fire'; i.setWorkflow(false); i.insert()");

    assertThatThrownBy(
            () ->
                sn.eval(
                    "try { var i = new GlideRecord('incident'); i.short_description = 'Fire'; i.insert() } catch (e) {}"))
        .isInstanceOf(ScriptException.class)
        .hasMessageContainingAll(
            "flow 'Page' (app.xml:2)",
            "on insert of incident when short_descriptionLIKEfire",
            "sn.waive(\"Page\")");
  }

  @Test
  void aStandInRunsInTheBackgroundAndBothItAndAWaiverAreListed() {
    load(
        flow("Page", "record_create_or_update", "table=incident"),
        flow("Archive", "daily", "time=1970-01-01 03:00:00"));
    sn.standIn("Page", run -> run.set("description", "Paged for " + run.get("short_description")));
    sn.waive("Archive");
    insertIncident("Fire");
    assertThat(
            sn.eval(
                "var i = new GlideRecord('incident'); i.query(); i.next(); i.description.nil()"))
        .isEqualTo(true);
    pass(Duration.ofDays(2));

    assertThat(column("incident", "description")).containsExactly("Paged for Fire");
    assertThat(sn.journal().assumptions())
        .anyMatch(it -> it.contains("stand-in") && it.contains("Page"))
        .anyMatch(it -> it.contains("'Archive' is waived"));
    assertThatThrownBy(() -> sn.waive("Pgae")).hasMessageContaining("nearest is 'Page'");
  }

  @Test
  void aCompiledTriggerServesForAFlowAndALoadedScheduleItemRuns() {
    load(
        record("sys_hub_flow", "sys_id=f", "name=Page", "remote_trigger_id=t"),
        record("sys_flow_record_trigger", "sys_id=t", "table=incident", "on_update=true"),
        record(
            "sys_trigger",
            "sys_id=0123456789abcdef0123456789abcdef",
            "name=Later",
            "next_action=2026-01-01 01:00:00",
            "script=gs.setProperty('ran', 'yes')"));
    String id = insertIncident("Fire");
    assertThatThrownBy(() -> sn.update("incident", id, Map.of("description", "Big")))
        .hasMessageContaining("flow 'Page'");
    pass(Duration.ofHours(1));
    assertThat(sn.property("ran")).contains("yes");
  }

  @Test
  void aScheduledFlowFailsWhenItIsDue() {
    load(flow("Archive", "daily", "time=1970-01-01 03:00:00"));
    pass(Duration.ofMinutes(179));
    assertThatThrownBy(() -> pass(Duration.ofMinutes(1))).hasMessageContaining("flow 'Archive'");
  }

  @Test
  void aFlowThatFluentBuiltIsActiveOnceInstalledAndADraftIsNot() {
    String draft =
        flow("Page", "record_create", "table=incident").replace("<active>true", "<active>false");
    load(draft);
    insertIncident("Fire");
    load(draft.replace("<type>", "<generation_source>fluent</generation_source><type>"));
    assertThatThrownBy(() -> insertIncident("Fire")).hasMessageContaining("flow 'Page'");
  }

  @Test
  void anAssignmentRulesStandInActsBeforeTheWriteAndOnlyOnUnassignedTasks() {
    load(
        record(
            "sysrule_assignment",
            "name=Route",
            "table=task",
            "condition=short_description=VPN^EQ"));
    String group = sn.insert("sys_user_group", Map.of("name", "Network"));
    sn.insert("incident", Map.of("short_description", "VPN", "assignment_group", group));
    sn.standIn("Route", run -> run.set("assignment_group", group));
    insertIncident("VPN");
    assertThat(column("incident", "assignment_group")).containsExactly(group, group);
    assertThat(column("incident", "sys_mod_count")).containsExactly("0", "0");
  }

  /** Each row: the type, its fields, and a script that sets it off. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          wf_workflow_version|table=incident;published=true;condition_type=run_match|add('incident')
          wf_workflow|table=incident|new Workflow().startFlow(new Workflow().getWorkflowFromName('It'), null)
          sysrule_assignment|table=incident|add('incident')
          dl_definition|source_table=incident;run_on_insert=true|add('incident')
          contract_sla|collection=incident;start_condition=active=true^EQ|add('incident')
          metric_definition|table=task;field=state|add('incident')
          sysevent_in_email_action|table=incident|add('sys_email', 'type', 'received')
          sys_script_vtable|table=incident|new GlideRecord('incident').query()
          sc_cat_item|flow_designer_flow=f|add('sc_req_item', 'cat_item', '0123456789abcdef0123456789abcdef')
          sys_robust_import_set_transformer|source_table=sys_import_set_row|add('sys_import_set_row')
          ecc_agent_script_include|script=run()|add('ecc_queue', 'queue', 'output', 'payload', 'new It()')
          sys_hub_flow|type=subflow;internal_name=it|sn_fd.FlowAPI.executeSubflow('global.it', {})
          sysauto_report|run_type=periodically;run_period=1970-01-01 00:01:00|gs.sleep(60000)
          wf_workflow_schedule|run_type=periodically;run_period=1970-01-01 00:01:00|gs.sleep(60000)
          sys_script|collection=incident;when=async;action_insert=true;is_rest=true|add('incident')
          sys_data_policy_rule|sys_data_policy=p;table=incident;field=caller_id;mandatory=true|add('incident')
          em_mapping_rule|from_field=severity|add('em_event')
          cmdb_reconciliation_definition|applies_to=cmdb_ci_hardware|sn_cmdb.IdentificationEngine.createOrUpdateCI('ServiceNow', JSON.stringify({items: [{className: 'cmdb_ci_server', values: {name: 'a'}}]}))
          sn_never_seen|ci_table_name=cmdb_ci;filter=name=db1|add('cmdb_ci_server', 'name', 'db1')
          sn_never_seen|collection=incident;condition=current.active == true|add('incident')
          sn_never_seen|event_name=acme.ping|gs.eventQueue('acme.ping', null, '', '')
          """)
  void eachTypeFailsByNameUntilItIsWaived(String type, String fields, String trigger) {
    String xml =
        record(type, (fields + ";name=It;sys_id=0123456789abcdef0123456789abcdef").split(";"));
    Runnable setOff =
        () -> {
          sn.eval(
              "function add(table, ...set) { var r = new GlideRecord(table); while (set.length) r.setValue(set.shift(), set.shift()); r.insert() }"
                  + trigger);
          pass(Duration.ofSeconds(1));
        };
    load(xml).insert("sys_user", Map.of("user_name", "unrelated"));
    assertThatThrownBy(setOff::run)
        .hasMessageContainingAll("'It'", "app.xml:2", "sn.waive(\"It\")");
    load(xml).waive("It");
    setOff.run();
  }

  @ParameterizedTest
  @CsvSource({
    "global/sys_script, sys_script, write",
    "src/Server Development/Business Rules, sys_script, write",
    "global/sysauto_script, sysauto_script, time",
    "global/sysevent_script_action, sysevent_script_action, event",
    "global/sys_transform_script, sys_transform_script, import"
  })
  void aScriptWithoutItsRecordFailsOnWhateverCouldSetItOff(
      String place, String type, String trigger) throws IOException {
    Files.writeString(
        Files.createDirectories(folder.resolve(place)).resolve("It.script.js"), "gs.info('x')");
    Runnable setOff =
        switch (trigger) {
          case "write" -> () -> insertIncident("Fire");
          case "time" -> () -> pass(Duration.ofSeconds(1));
          case "event" -> () -> sn.eval("gs.eventQueue('ping', null)");
          default -> this::importARow;
        };
    load().eval("new GlideRecord('incident').query()");
    assertThatThrownBy(setOff::run)
        .hasMessageContainingAll(
            "'It' (It.script.js:1)", "Load its XML", "sn.waive(\"" + type + "\")");
    load().waive(type);
    setOff.run();
  }

  @Test
  void aTransformScriptWhoseMapIsNotLoadedFailsAnImport() {
    load(record("sys_transform_script", "name=It", "map=elsewhere", "when=onBefore"));
    assertThatThrownBy(this::importARow).hasMessageContaining("Load its sys_transform_map record");
  }

  private void importARow() {
    sn.addTransformMap(TransformMap.of("u_staff", "sys_user").field("u_title", "title"));
    sn.importRows("u_staff", List.of(Map.of("u_title", "Nurse")));
  }

  @Test
  void aPlaybookFailsOnItsTriggerAndItsPartsAreNotListed() {
    load(
        record("sys_pd_process_definition", "sys_id=p", "name=Triage", "status=published"),
        record("sys_pd_lane", "name=First", "process_definition=p"),
        record(
            "sys_pd_trigger_instance",
            "sys_id=t",
            "process_definition=p",
            "trigger_type=ab6951170f1200108c87f4f0ff767e4f"),
        record(
            "sys_variable_value",
            "document_key=t",
            "variable=a8ae38d1ff2200108c8733af793bf15c",
            "value=incident"),
        record(
            "sys_variable_value",
            "document_key=t",
            "variable=2a8a7851ff2200108c8733af793bf131",
            "value=short_description=Fire"));
    sn.update("incident", insertIncident("Smoke"), Map.of("short_description", "Fire"));
    assertThatThrownBy(() -> insertIncident("Fire")).hasMessageContaining("playbook 'Triage'");
    assertThat(Inspection.of(folder).gaps()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"virtual=true, calculation of", "use_dynamic_default=true, dynamic default of"})
  void aFieldThatThePlatformWouldFillTakesAStandIn(String setting, String kind) {
    load(
        record(
            "sys_dictionary",
            "name=incident",
            "element=description",
            "dynamic_default_value=d",
            setting));
    assertThatThrownBy(() -> insertIncident("Fire"))
        .hasMessageContaining(kind + " 'incident.description'");
    sn.standIn("incident.description", run -> run.set("description", "Filled"));
    insertIncident("Fire");
    assertThat(column("incident", "description")).containsExactly("Filled");
  }

  @Test
  void stockEventsOfUsersAndOfPriorityAreWatched() {
    load(
        record("sysevent_script_action", "name=A", "event_name=user.insert"),
        record("sysevent_script_action", "name=B", "event_name=incident.priority.1"));
    insertIncident("A slow printer");
    assertThatThrownBy(() -> sn.insert("sys_user", Map.of())).hasMessageContaining("'user.insert'");
    assertThatThrownBy(() -> sn.insert("incident", Map.of("impact", "1", "urgency", "1")))
        .hasMessageContaining("'incident.priority.1'");
  }

  @Test
  void aUniqueIndexRefusesTheSameFieldsTogetherAndAPlainOneDoesNothing() {
    load(
        record(
            "sys_index",
            "logical_table_name=incident",
            "col_name_string=description",
            "unique_index=false"),
        "<database><element name=\"incident\" type=\"collection\"><index unique=\"true\">"
            + "<element name=\"correlation_id\"/><element name=\"correlation_display\"/></index></element></database>");
    sn.eval(
        "function add(id, from) { var r = new GlideRecord('incident'); r.description = 'Same';"
            + " r.correlation_id = id; r.correlation_display = from; return r.insert() != null }");
    assertThat(
            sn.eval(
                "[add('1', 'a'), add('1', 'b'), add('2', 'a'), add('1', ''), add('1', ''), add('1', 'A')].join()"))
        .isEqualTo("true,true,true,true,true,false");
    assertThat(
            sn.eval(
                "var r = new GlideRecord('incident'); r.get('correlation_id', '2'); r.correlation_id = '1'; r.update()"))
        .isNull();
  }

  @Test
  void aDamagedDataSourceNamesItsFileWhenItIsUsed() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("sys_data_source_1.xml"), "<record_update><sys_data_source>");
    load(record("sys_properties", "name=a"));
    assertThatThrownBy(() -> sn.importFrom("HR", file))
        .hasMessageContaining("sys_data_source_1.xml:1:");
  }

  @Test
  void accessControlsAndSoapSaySoWhenTheyAreMet() {
    load(
        record("sys_security_acl", "name=incident.description"),
        record("sys_web_service", "name=Tickets"));
    sn.insert("sys_user", Map.of("user_name", "ola"));
    String read = "new GlideRecordSecure('incident').canRead()";
    assertThat(sn.eval(read)).isEqualTo(true);
    assertThatThrownBy(() -> sn.evalAs("ola", read))
        .hasMessageContaining("access control 'incident.description'");
    assertThat(sn.waive("sys_security_acl").evalAs("ola", read)).isEqualTo(true);
    assertThatThrownBy(() -> sn.answer(Request.of("POST", "https://x.example.com/Tickets.do?SOAP")))
        .hasMessageContaining("SOAP service 'Tickets'");
    assertThatThrownBy(() -> sn.eval("new sn_ws.SOAPMessageV2()"))
        .hasMessageContaining("SOAP stays out");
  }

  @Test
  void aListenerForAStockEventThatNothingFiresIsNotLeftWaiting() {
    load(
        record(
            "sysevent_script_action",
            "name=Sync",
            "event_name=incident.commented",
            "script=gs.info(1)"));
    String id = insertIncident("Fire");
    sn.update("incident", id, Map.of("description", "Big"));
    assertThatThrownBy(() -> sn.update("incident", id, Map.of("comments", "Out")))
        .hasMessageContaining("stock rule that fires 'incident.commented'");
  }

  @Test
  void aDamagedFlowNamesItsPlaceAndTheRestLoads() {
    String include = record("sys_script_include", "name=one", "script=var one = 1");
    load(
        include,
        flow("Page", "record_create", "table=incident")
            .replace("<trigger_inputs>H4", "<trigger_inputs>XX"));
    assertThat(sn.eval("one")).isEqualTo(1);
    assertThatThrownBy(() -> insertIncident("Fire"))
        .hasMessageContainingAll("flow 'Page'", "app.xml:3) are damaged");

    new ExportFiles(folder)
        .write("update/sys_hub_flow_1.xml", "<record_update>\n<sys_hub_flow><name>Cut");
    assertThat(load(include).eval("one")).isEqualTo(1);
    assertThatThrownBy(() -> insertIncident("Fire")).hasMessageContaining("sys_hub_flow_1.xml:2");
  }

  @Test
  void theInspectionReadsADataLoaderAndAllowsWhatARuleMayDo() {
    load(
        record(
            "sys_data_source",
            "name=People",
            "type=CUSTOM",
            "data_loader=import_set_table.insert({"),
        record("sys_script", "name=Shared", "collection=global", "script=function shared() {}"),
        record(
            "sys_script",
            "name=Early",
            "collection=incident",
            "script=if (shared()) return;\ngs.nope()"));
    assertThat(Inspection.of(folder).missing())
        .map(gap -> gap.kind() + " " + gap.location().line())
        .containsExactly("SYNTAX_ERROR 2", "MISSING_API 5");
  }

  @Test
  void theInspectionListsLogicAndReadsItsScripts() {
    load(
        flow("Page", "record_create", "table=incident"),
        record("sn_never_seen", "name=Odd", "script=new GlideNope()"));
    Inspection inspection = Inspection.of(folder);
    assertThat(inspection.gaps(Gap.Kind.LOGIC_NOT_RUN))
        .map(Gap::name)
        .containsExactly("Page", "Odd");
    assertThat(inspection.gaps(Gap.Kind.IN_SCRIPT_NOT_RUN))
        .map(Gap::name)
        .containsExactly("GlideNope");
    assertThat(inspection.toString())
        .doesNotContain("Nothing is missing")
        .contains("flow 'Page' acts on insert of incident");
    assertThatThrownBy(() -> sn.eval("1")).hasMessageContaining("Odd");
  }

  @Test // KB0951945, KB0866906
  void aQueuedEventStartsNoFlow() {
    load(flow("Page", "record_create", "table=sysevent"));
    sn.standIn("Page", run -> insertIncident("Paged"));

    sn.eval("gs.eventQueue('fire', null, '', '')");
    pass(Duration.ofMinutes(1));

    assertThat(column("incident", "short_description")).isEmpty();
  }
}
