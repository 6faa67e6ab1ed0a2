package dev.prebug.stubs.cmdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prebug.stubs.BusinessRule;
import dev.prebug.stubs.InstanceFixture;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The rules are those of the pages on the Hardware and the Cloud class. */
class IdentificationTest extends InstanceFixture {
  private static final String ENGINE = "sn_cmdb.IdentificationEngine.";
  private static final String CLOUD =
      """
      {items: [{className: 'cmdb_ci_vm_instance', values: {object_id: 'i-1', name: 'web'}},
               {className: 'cmdb_ci_aws_datacenter', values: {region: '%s'}},
               {className: 'cmdb_ci_cloud_service_account', values: {account_id: '7'}}],
       relations: [{parent: 0, child: 1, type: 'Hosted on::Hosts'}, {parent: 1, child: 2, type: 'Hosted on::Hosts'}]}""";

  private Object outcome(String call) {
    return js(
        "var r = JSON.parse("
            + ENGINE
            + call
            + "); r.items.concat(r.relations).map(function (i) { return i.operation || (i.errors ? i.errors[0].error : '-'); }).join()");
  }

  private Object send(String payload) {
    return outcome("createOrUpdateCI('ImportSet', JSON.stringify(" + payload + "))");
  }

  private Object send(String className, String rest) {
    return send("{items: [{className: '" + className + "', " + rest + "}]}");
  }

  @Test
  void hardwareIsFoundBySerialNumberAndThenByName() {
    assertThat(send("cmdb_ci_server", "values: {name: 'a', serial_number: 'S1'}"))
        .isEqualTo("INSERT");
    assertThat(send("cmdb_ci_server", "values: {name: 'b', serial_number: 'S1'}"))
        .isEqualTo("UPDATE");
    assertThat(send("cmdb_ci_server", "values: {name: 'b'}")).isEqualTo("NO_CHANGE");
    // The trap of the stock rule: another machine of the same name takes the item over.
    assertThat(send("cmdb_ci_server", "values: {name: 'b', serial_number: 'S2'}"))
        .isEqualTo("UPDATE");

    assertThat(sn.table("cmdb_ci").rows())
        .map(ci -> ci.get("serial_number") + " " + ci.get("discovery_source"))
        .containsExactly("S2 ImportSet");
  }

  @Test
  void aLookupRowAndTheSourcesOwnKeyFindARenamedItem() {
    String serial =
        "lookup: [{className: 'cmdb_serial_number', values: {serial_number: 'S', serial_number_type: 'bios'}}]";
    String key = "sys_object_source_info: {source_native_key: 'k'}";
    send("cmdb_ci_server", "values: {name: 'a'}, " + serial + ", " + key);

    assertThat(send("cmdb_ci_server", "values: {name: 'b'}, " + serial)).isEqualTo("UPDATE");
    assertThat(send("cmdb_ci_server", "values: {name: 'c'}, " + key)).isEqualTo("UPDATE");
    assertThat(sn.table("cmdb_serial_number").rows()).hasSize(1);
  }

  @Test
  void anItemTakesThePayloadsClassUnlessItsSettingsForbidIt() {
    send("cmdb_ci_server", "values: {name: 'a'}");

    assertThat(send("cmdb_ci_linux_server", "values: {name: 'a', kernel_release: '6'}"))
        .isEqualTo("UPDATE_WITH_UPGRADE");
    assertThat(
            send(
                "cmdb_ci_computer",
                "values: {name: 'a'}, settings: {updateWithoutDowngrade: true}"))
        .isEqualTo("NO_CHANGE");
    assertThat(sn.table("cmdb_ci_linux_server").rows())
        .map(ci -> ci.get("kernel_release"))
        .containsExactly("6");
    assertThat(send("cmdb_ci_win_server", "values: {name: 'a'}")).isEqualTo("UPDATE_WITH_SWITCH");
  }

  @Test
  void aCloudObjectIsUniqueWithinItsRegion() {
    assertThat(send(CLOUD.formatted("north"))).isEqualTo("INSERT,INSERT,INSERT,INSERT,INSERT");
    assertThat(send(CLOUD.formatted("north")))
        .isEqualTo("NO_CHANGE,NO_CHANGE,NO_CHANGE,NO_CHANGE,NO_CHANGE");
    assertThat(send(CLOUD.formatted("south"))).isEqualTo("INSERT,INSERT,NO_CHANGE,INSERT,INSERT");
  }

  @Test
  void oneBadItemStopsAllUnlessTheCallIsEnhanced() {
    String payload =
        """
        JSON.stringify({items: [{className: 'cmdb_ci_server', values: {name: 'a'}}, {className: 'cmdb_ci_server', values: {os: 'x'}},
          {className: 'cmdb_ci_vm_instance', values: {object_id: 'i'}}]})""";

    assertThat(outcome("createOrUpdateCI('ImportSet', " + payload + ")"))
        .isEqualTo("ABANDONED,MISSING_MATCHING_ATTRIBUTES,MISSING_DEPENDENCY");
    assertThat(sn.table("cmdb_ci").rows()).isEmpty();
    assertThat(outcome("createOrUpdateCIEnhanced('ImportSet', " + payload + ", {})"))
        .asString()
        .startsWith("INSERT,");
  }

  @Test
  void identifyingWritesNothing() {
    assertThat(outcome("identifyCI(JSON.stringify(" + CLOUD.formatted("north") + "))"))
        .isEqualTo("INSERT,INSERT,INSERT,INSERT,INSERT");
    assertThat(sn.tableNames()).isEmpty();
  }

  @Test
  void aClassWithoutARuleFailsUntilItHasOne() {
    assertThatThrownBy(() -> send("cmdb_ci_rack", "values: {name: 'r'}"))
        .hasMessageContaining("An identification rule for cmdb_ci_rack");

    sn.insert(
        "cmdb_identifier_entry",
        Map.of(
            "attributes",
            "name",
            "identifier",
            sn.insert("cmdb_identifier", Map.of("applies_to", "cmdb_ci_rack"))));

    assertThat(send("cmdb_ci_rack", "values: {name: 'r'}")).isEqualTo("INSERT");
    assertThat(send("cmdb_ci_rack", "values: {name: 'r'}")).isEqualTo("NO_CHANGE");
  }

  @Test
  void aPayloadThatIsNoTextIsAnError() {
    assertThat(failure(ENGINE + "createOrUpdateCI('ImportSet', {items: []})"))
        .hasMessageContaining("must be JSON text");
  }

  @Test // c_ServiceRulesMetadata
  void aCustomIdentifierKeepsTheHostingRulesOfItsClass() {
    dependentIdentifier("cmdb_ci_vm_instance");

    assertThat(send(CLOUD.formatted("north"))).isEqualTo("INSERT,INSERT,INSERT,INSERT,INSERT");
    assertThat(send(onAServer("cmdb_ci_vm_instance"))).asString().startsWith("MISSING_DEPENDENCY");
  }

  @Test
  void aDependentClassWithoutKnownHostsFailsUntilThatIsWaived() {
    dependentIdentifier("cmdb_ci_rack");

    assertThatThrownBy(() -> send(onAServer("cmdb_ci_rack")))
        .hasMessageContaining("sn.waive(\"containment rules\")");
    sn.waive("containment rules");
    assertThat(send(onAServer("cmdb_ci_rack"))).isEqualTo("INSERT,INSERT,INSERT");
  }

  private void dependentIdentifier(String table) {
    sn.insert(
        "cmdb_identifier_entry",
        Map.of(
            "attributes",
            "name",
            "identifier",
            sn.insert("cmdb_identifier", Map.of("applies_to", table, "independent", false))));
  }

  private static String onAServer(String table) {
    return """
        {items: [{className: '%s', values: {name: 'a'}}, {className: 'cmdb_ci_server', values: {name: 'b'}}],
         relations: [{parent: 0, child: 1, type: 'Hosted on::Hosts'}]}"""
        .formatted(table);
  }

  private static String serials(String... numbers) {
    return Stream.of(numbers)
        .map(
            "{className: 'cmdb_serial_number', values: {serial_number: '%s', serial_number_type: 'bios'}}"
                ::formatted)
        .collect(Collectors.joining(",", "lookup: [", "]"));
  }

  @Test // id-engine-error-messages.md
  void aLookupRowNeedsAnEntryOfTheRuleAndMayComeOnlyOnce() {
    assertThat(send("cmdb_ci_service", "values: {name: 'a'}, " + serials("S")))
        .isEqualTo("IDENTIFICATION_RULE_FOR_LOOKUP_MISSING");
    assertThat(send("cmdb_ci_server", "values: {name: 'a'}, " + serials("S", "S")))
        .isEqualTo("DUPLICATE_LOOKUP_PAYLOAD");
    assertThat(sn.table("cmdb_ci").rows()).isEmpty();

    assertThat(
            outcome(
                "createOrUpdateCIEnhanced('ImportSet', JSON.stringify({items: [{className: 'cmdb_ci_server', values: {name: 'a'}, "
                    + serials("S", "S")
                    + "}]}), {})"))
        .isEqualTo("INSERT");
    assertThat(sn.table("cmdb_serial_number").rows()).hasSize(1);
  }

  @Test // t_CreateCIIdentificationRule.md
  void theItemWithTheMostLookupRowsInCommonWins() {
    send("cmdb_ci_server", "values: {name: 'a'}, " + serials("1"));
    send("cmdb_ci_server", "values: {name: 'b'}, " + serials("2", "3"));

    send("cmdb_ci_server", "values: {name: 'c'}, " + serials("1", "2", "3"));

    assertThat(sn.table("cmdb_ci").rows()).map(ci -> ci.get("name")).containsExactly("a", "c");
  }

  @Test // id-engine-error-messages.md, t_CreateCIIdentificationRule.md
  void aRelatedRowIsFoundByTheAttributesOfItsEntry() {
    String rule = sn.insert("cmdb_identifier", Map.of("applies_to", "cmdb_ci_rack"));
    sn.insert("cmdb_identifier_entry", Map.of("attributes", "name", "identifier", rule));
    String two =
        "values: {name: 'r'}, related: [{className: 'cmdb_key_value', values: {key: 'k', value: 'x'}}, {className: 'cmdb_key_value', values: {key: 'k', value: '%s'}}]";
    assertThat(send("cmdb_ci_rack", two.formatted("y")))
        .isEqualTo("IDENTIFICATION_RULE_FOR_RELATED_ITEM_MISSING");

    sn.insert(
        "cmdb_related_entry",
        Map.of(
            "identifier",
            rule,
            "table",
            "cmdb_key_value",
            "referenced_field",
            "configuration_item",
            "attributes",
            "key,value"));

    assertThat(send("cmdb_ci_rack", two.formatted("x"))).isEqualTo("DUPLICATE_RELATED_PAYLOAD");
    send("cmdb_ci_rack", two.formatted("y"));
    send("cmdb_ci_rack", two.formatted("z"));
    assertThat(sn.table("cmdb_key_value").rows())
        .map(row -> row.get("value"))
        .containsExactly("x", "y", "z");
  }

  @Test
  void aRelatedRowUnderAStockRuleFailsUntilItIsWaived() {
    String item =
        "values: {name: 'a'}, related: [{className: 'cmdb_key_value', values: {key: 'k'}}]";
    assertThatThrownBy(() -> send("cmdb_ci_server", item))
        .hasMessageContaining("sn.waive(\"related entries\")");

    sn.waive("related entries");

    assertThat(send("cmdb_ci_server", item)).isEqualTo("INSERT");
    assertThat(sn.table("cmdb_key_value").rows()).hasSize(1);
  }

  @Test // id-engine-error-messages.md
  void theSysIdOfADuplicateIsInvalid() {
    String copy =
        sn.insert("cmdb_ci_server", Map.of("duplicate_of", sn.insert("cmdb_ci_server", Map.of())));

    assertThat(send("cmdb_ci_server", "values: {sys_id: '" + copy + "'}"))
        .isEqualTo("INVALID_INPUT_DATA");
  }

  @Test // id-detect-dup-ci.md, KB0695124
  void anItemThatIsMarkedAsADuplicateMatchesNothing() {
    sn.insert(
        "cmdb_ci_server",
        Map.of("name", "a", "duplicate_of", sn.insert("cmdb_ci_server", Map.of("name", "b"))));

    assertThat(send("cmdb_ci_server", "values: {name: 'a'}")).isEqualTo("INSERT");
  }

  @Test // KB0718110
  void anItemThatWasImportedAboveTheRulesClassIsNotFound() {
    sn.insert("cmdb_ci", Map.of("name", "a"));
    sn.insert("cmdb_ci_hardware", Map.of("name", "b"));

    assertThat(send("cmdb_ci_computer", "values: {name: 'a'}")).isEqualTo("INSERT");
    assertThat(send("cmdb_ci_computer", "values: {name: 'b'}")).isEqualTo("UPDATE_WITH_UPGRADE");
  }

  @Test // KB0694512
  void aNewRelationRunsNoRulesUnlessAPropertySaysSo() {
    sn.addScript("Related", "gs.info('related')");
    sn.addRule(BusinessRule.after("cmdb_rel_ci", "Related"));

    send(CLOUD.formatted("north"));
    assertThat(log()).isEmpty();

    sn.property("glide.identification_engine.insert_relation_disable_workflow", "false");
    send(CLOUD.formatted("south"));
    assertThat(log()).hasSize(2);
  }
}
