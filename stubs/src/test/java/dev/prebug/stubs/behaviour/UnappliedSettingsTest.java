package dev.prebug.stubs.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prebug.core.http.Request;
import dev.prebug.stubs.InstanceFixture;
import dev.prebug.stubs.store.FieldDefinition;
import dev.prebug.stubs.store.TableDefinition;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A property or a record's field is applied, is harmless, or fails by name when it would act. */
class UnappliedSettingsTest extends InstanceFixture {
  private static final String FIRST = "%032x".formatted(1);
  private static final String RULE =
      "<name>R</name><collection>sys_user</collection><action_insert>true</action_insert><script>1</script>";
  private static final String NOTIFICATION =
      "<name>N</name><collection>sys_user</collection><action_insert>true</action_insert><recipient_fields>sys_id</recipient_fields>";

  @TempDir Path folder;

  @ParameterizedTest // r_AvailableSystemProperties
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          glide.hosts.allowlist | a.example | var r = new sn_ws.RESTMessageV2(); r.setHttpMethod('get'); r.setEndpoint('https://b.example'); r.execute().getBody()
          glide.itil.assign.number.on.insert | true | new GlideRecord('incident').insert()
          glide.class.upgrade.enabled | false | sn_cmdb.IdentificationEngine.identifyCI('{items: []}'.replace('items', '"items"'))
          glide.email.test.user | a@example.com | new GlideRecord('sys_email').insert()
          glide.attachment.role | admin | u.get(u.insert()); new GlideSysAttachment().write(u, 'a.txt', 'text/plain', 'a')
          glide.script.log_level | error | gs.info('a'); new GlideRecord('syslog').query()
          glide.i18n.single_currency | true | var c = new GlideRecord('core_company'); c.profits = 1
          """)
  void aPropertyFailsOnlyWhenItWouldAct(String name, String value, String script) {
    sn.property(name, value);
    user("ann");

    assertThat(failure(script))
        .hasMessageContaining(name + "=" + value)
        .hasMessageContaining("sn.waive(\"" + name + "\")");
  }

  @Test
  void aLoadedPropertyFailsThoughNothingHasReadAProperty() {
    load(folder, "sys_properties", "<name>glide.rest.apis.disabled</name><value>Table API</value>");

    assertThatThrownBy(() -> sn.answer(Request.of("GET", "/api/now/table/incident")))
        .hasMessageContaining("glide.rest.apis.disabled");
  }

  @Test // KB0777631
  void theAsyncRulesOfAWriteRunByTheirPriority() {
    String rule =
        "<name>%1$s</name><collection>sys_user</collection><action_insert>true</action_insert><when>async_always</when>"
            + "<order>%2$s</order><priority>%3$s</priority><script>gs.info('%1$s')</script>";
    load(
        folder,
        "sys_script",
        rule.formatted("late", 1, "5,000"),
        "sys_script",
        rule.formatted("soon", 2, 100));
    user("ann");
    clock.advance(Duration.ZERO);

    assertThat(log()).containsExactly("soon", "late");
  }

  @Test // KB0760047
  void anEncryptedFieldFailsWhenItIsWritten() {
    load(
        folder,
        "sys_dictionary",
        "<name>sys_user</name><element>u_pin</element><internal_type>glide_encrypted</internal_type>");
    user("ann");

    assertThat(failure("u.u_pin = '1'; u.insert()")).hasMessageContaining("glide_encrypted");
  }

  @ParameterizedTest // r_FieldTypes
  @CsvSource({"integr, u.u_a = 1", "auto_increment, 1", "phone_number_e164, u.u_a = '+47 22'"})
  void aDeclaredTypeThatIsNotPlainTextFailsOnAWrite(String type, String script) {
    sn.declare(
        TableDefinition.table("sys_user").field(FieldDefinition.field("u_a").dictionaryType(type)));

    assertThat(failure(script + "; u.insert()")).hasMessageContaining("type " + type);
  }

  @ParameterizedTest
  @ValueSource(strings = {"url", "String", "translated_text", "phone_number_e164"})
  void aValueThatItsTypeLeavesAloneIsStored(String type) {
    sn.declare(
        TableDefinition.table("sys_user").field(FieldDefinition.field("u_a").dictionaryType(type)));
    user("bo");
    user("ann", "u_a", "+4722334455");

    assertThat(stored("ann", "u_a")).isEqualTo("+4722334455");
  }

  @Test
  void anAttributeThatTheBuilderDeclaresFailsToo() {
    var field = FieldDefinition.field("u_a").attribute("listen", "true");
    rebuild(builder -> builder.declare(TableDefinition.table("sys_user").field(field)));

    assertThat(failure("u.u_a = 1; u.insert()")).hasMessageContaining("attribute listen");
  }

  @Test
  void aWriteToTheDictionaryFailsUntilItIsWaived() {
    var entry = Map.of("name", "sys_user", "element", "title", "attributes", "listen");

    assertThatThrownBy(() -> sn.insert("sys_dictionary", entry))
        .hasMessageContaining("sn.waive(\"schema changes\")");
    assertThat(sn.waive("schema changes").insert("sys_dictionary", entry)).hasSize(32);
  }

  @Test // r_AvailableSystemProperties
  void theDateFormatOfEmailFailsWhenANotificationIsDue() {
    load(folder, "sysevent_email_action", NOTIFICATION);
    sn.property("glide.smtp.dateformat", "dd.MM.yyyy");
    sn.insert("cmn_location", Map.of());

    assertThatThrownBy(
            () -> {
              user("ann", "email", "ann@example.com");
              clock.advance(Duration.ZERO);
            })
        .hasMessageContaining("glide.smtp.dateformat");
  }

  @Test
  void mutualAuthenticationOfALoadedMethodIsListedAsAnAssumption() {
    load(
        folder,
        "sys_rest_message",
        "<sys_id>" + FIRST + "</sys_id><name>M</name><use_mutual_auth>true</use_mutual_auth>",
        "sys_rest_message_fn",
        "<rest_message>" + FIRST + "</rest_message><function_name>get</function_name>");

    sn.eval("new sn_ws.RESTMessageV2('M', 'get'); 1");

    assertThat(sn.journal().assumptions()).anyMatch(it -> it.contains("mutual authentication"));
  }

  @Test
  void anImportMeetsItsProperties() {
    load(
        folder,
        "sys_transform_map",
        "<source_table>u_in</source_table><target_table>sys_user</target_table>");
    sn.property("glide.transform.reuse_coalesce_field_value", "false");

    assertThat(failure("new GlideRecord('u_in').insert()")).hasMessageContaining("reuse_coalesce");
  }

  @ParameterizedTest
  @CsvSource({
    "glide.ui.session_timeout, 90",
    "glide.connect.enabled, true",
    "glide.rest.debug, true",
    "com.glide.communications.httpclient.verify_revoked_certificate, false",
    "glide.itil.assign.number.on.insert, false",
    "hr.glide.url, x"
  })
  void aDefaultOrAPropertyOfScreensIsHarmless(String name, String value) {
    sn.property(name, value);

    expect("new GlideRecord('incident').insert(); gs.getProperty('" + name + "')", value);
  }

  @ParameterizedTest
  @ValueSource(strings = {"glide.new.thing", "sys_properties"})
  void anUnknownPropertyFailsUntilItIsWaived(String waiver) {
    load(folder, "sys_properties", "<name>glide.new.thing</name><value>1</value>");
    assertThat(failure("1")).hasMessageContaining("glide.new.thing=1");

    sn.waive(waiver);

    expect("gs.getProperty('glide.new.thing')", "1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "gs.setProperty('glide.new.thing', '1')",
        "var p = new GlideRecord('sys_properties'); p.name = 'glide.new.thing'; p.value = 1; p.insert()"
      })
  void soDoesOneThatAScriptSets(String script) {
    assertThat(failure(script)).hasMessageContaining("glide.new.thing=1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "sys_script | filter_conditon | " + RULE + " | u.insert()",
        "sys_script | sys_overrides | " + RULE + " | u.insert()",
        "sysevent_email_action | include_attachments | " + NOTIFICATION + " | u.insert()",
        "cmdb_identifier_entry | allow_fallback | <attributes>name</attributes> | sn_cmdb.IdentificationEngine.identifyCI(JSON.stringify({items: []}))",
        "sys_script_include | new_option | <name>A</name><script>function A() {}</script> | A()",
        "sys_dictionary_override | calculation_override | <name>incident</name><element>state</element> | new GlideRecord('incident').insert()"
      })
  void aFieldThatNothingAccountsForFailsWhenItsRecordActs(
      String type, String field, String record, String script) {
    String setting = "<%1$s>%2$s</%1$s>";
    load(folder, type, record + setting.formatted(field, "false") + "<u_owner>Ann</u_owner>");
    js(script);

    load(folder, type, record + setting.formatted(field, "true"));
    expect("new GlideRecord('cmn_location').insert(); 'calm'", "calm");
    assertThat(failure(script)).hasMessageContaining("setting '" + type + "." + field + "'");

    load(folder, type, record + setting.formatted(field, "true"));
    sn.waive(type + "." + field);
    js(script);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          sys_template | <name>T</name><template>title=a</template> | u.applyTemplate('T')
          cmn_schedule | <name>S</name> | new GlideSchedule('ID')
          sys_alias | <name>A</name> | new sn_cc.ConnectionInfoProvider().getConnectionInfo('ID')
          sys_user_role | <name>boss</name> | var g = new GlideRecord('sys_user_has_role'); g.role = 'ID'; g.insert()
          """)
  void anUnknownFieldOfARowFailsWhenThatRowIsUsed(String type, String record, String script) {
    load(folder, type, record + "<new_option>true</new_option>");
    sn.insert(
        "sys_user_has_role",
        Map.of("user", user("ann"), "role", sn.insert("sys_user_role", Map.of("name", "other"))));

    assertThat(failure(script.replace("ID", FIRST))).hasMessageContaining(type + ".new_option");
  }

  @Test // role-api-now-ts
  void aRoleThatIsNotGrantableFailsOnlyWhenItIsGrantedOnItsOwn() {
    load(folder, "sys_user_role", "<name>part</name><grantable>false</grantable>");
    String whole = sn.insert("sys_user_role", Map.of("name", "whole"));
    sn.insert("sys_user_role_contains", Map.of("role", whole, "contains", FIRST));
    sn.insert("sys_user_has_role", Map.of("user", user("ann"), "role", whole));

    assertThatThrownBy(
            () -> sn.insert("sys_user_has_role", Map.of("user", user("bo"), "role", FIRST)))
        .hasMessageContaining("sys_user_role.grantable");
  }

  @Test // connect-3rd-party-oauth-provider
  void anOAuthProviderThatSignsItsCredentialsFailsOnARequestForAToken() {
    load(
        folder,
        "oauth_entity",
        "<name>P</name><send_client_credentials_as>private_key_jwt</send_client_credentials_as>",
        "oauth_entity_profile",
        "<default>true</default><oauth_entity>" + FIRST + "</oauth_entity>");
    user("ann");

    assertThat(failure("new sn_auth.GlideOAuthClient().requestToken('P', '{}')"))
        .hasMessageContaining("oauth_entity.send_client_credentials_as");
  }

  @Test // c_ParentAndChildSchedules, r_ScheduleFields
  void aScheduleWithAParentFails() {
    String id =
        sn.insert(
            "cmn_schedule", Map.of("name", "Desk", "parent", sn.insert("cmn_schedule", Map.of())));

    assertThat(failure("new GlideSchedule('" + id + "')"))
        .hasMessageContaining("parent of the schedule Desk");
  }

  @Test // r_DataPolicyFields
  void aPolicyThatLeavesOutSoapStillHoldsForRest() {
    load(
        folder,
        "sys_data_policy2",
        "<model_table>sys_user</model_table><apply_soap>false</apply_soap>",
        "sys_data_policy_rule",
        "<sys_data_policy>"
            + FIRST
            + "</sys_data_policy><field>email</field><mandatory>true</mandatory>");

    sn.answer(Request.of("POST", "/api/now/table/sys_user").withBody("{\"user_name\": \"ann\"}"));
    sn.answer(
        Request.of("POST", "/api/now/table/sys_user").withBody("{\"email\": \"bo@example.com\"}"));

    assertThat(sn.table("sys_user").rows())
        .extracting(it -> it.get("email"))
        .containsExactly("bo@example.com");
  }

  @Test
  void anEventWithNoStateFailsUntilTheDefaultIsKnown() {
    String script = "var e = new GlideRecord('sysevent'); e.name = 'x_a.go'; e.insert()";
    load(
        folder,
        "sysevent_script_action",
        "<event_name>x_a.go</event_name><script>gs.info('ran')</script>");
    assertThat(failure(script)).hasMessageContaining("default of sysevent.state");

    sn.declare(
        TableDefinition.table("sysevent")
            .field(FieldDefinition.field("state").defaultValue("ready")));
    js(script);
    clock.advance(Duration.ofMinutes(1));

    assertThat(log()).containsExactly("ran");
  }

  @Test // c_RuntimeAccessTracking
  void anApplicationThatEnforcesItsPrivilegesFails() {
    load(
        folder,
        "sys_app",
        "<scope>x_a</scope><runtime_access_tracking>enforcing</runtime_access_tracking>");

    assertThat(failure("1")).hasMessageContaining("sys_app.runtime_access_tracking");
  }

  @Test
  void anUnknownJavaScriptModeFails() {
    load(folder, "sys_app", "<scope>x_a</scope><js_level>es2099</js_level>");

    assertThat(failure("1")).hasMessageContaining("sys_app.js_level");
  }

  @Test
  void aScriptWithNoKnownTriggerFails() {
    load(
        folder,
        "sys_new_logic",
        "<name>L</name><sys_update_name>a</sys_update_name><script>f()</script>");

    assertThat(failure("1")).hasMessageContaining("sys_new_logic record 'L'");
  }

  @ParameterizedTest
  @CsvSource({
    "incident.reopened, incident",
    "cmdb_ci.inserted, cmdb_ci",
    "kb_knowledge.expired, kb_knowledge"
  })
  void aListenerForAStockEventFailsOnAWriteToItsTable(String event, String table) {
    load(
        folder,
        "sysevent_script_action",
        "<event_name>" + event + "</event_name><script>1</script>");
    user("ann");

    assertThat(failure("new GlideRecord('" + table + "').insert()")).hasMessageContaining(event);
  }

  @Test
  void aListenerForAnEventOfNoTableIsListed() {
    load(
        folder,
        "sysevent_script_action",
        "<event_name>login.failed</event_name><script>1</script>");

    assertThat(sn.journal().assumptions()).anyMatch(it -> it.contains("login.failed"));
  }

  @Test // t_RegisterAnEvent
  void anEventGoesToTheQueueOfItsRegistration() {
    load(
        folder,
        "sysevent_register",
        "<event_name>hr.go</event_name><queue>hr</queue>",
        "sysevent_script_action",
        "<event_name>hr.go</event_name><script>gs.info('ran')</script>");

    js("gs.eventQueue('hr.go', null)");
    clock.advance(Duration.ofMinutes(1));
    assertThat(log()).isEmpty();
    js("new GlideEventManager('hr').process()");
    assertThat(log()).containsExactly("ran");
  }

  @Test // t_CreateANotification
  void forcedDeliveryReachesAUserWhoTurnedNotificationsOff() {
    load(
        folder,
        "sysevent_email_action",
        NOTIFICATION + "<force_delivery>true</force_delivery><importance>high</importance>");

    user("ann", "email", "ann@example.com", "notification", "1");

    assertThat(
            sn.find("sys_email", "recipients", "ann@example.com").orElseThrow().get("importance"))
        .isEqualTo("high");
  }

  private void loadRestricted(String status, String body) {
    String scope = "<sys_scope>" + "a".repeat(32) + "</sys_scope><caller_access>2</caller_access>";
    load(
        folder,
        "sys_app",
        "<sys_id>" + "a".repeat(32) + "</sys_id><scope>x_a</scope>",
        "sys_script_include",
        scope
            + "<name>Pay</name><api_name>x_a.Pay</api_name><access>public</access><script>function Pay() { new GlideRecord('x_a_pay').query(); }</script>",
        "sys_db_object",
        scope + "<name>x_a_pay</name><read_access>true</read_access>",
        "sysevent_register",
        scope + "<event_name>x_a.paid</event_name>",
        "sys_script_include",
        "<sys_scope>global</sys_scope><name>Use</name><script>function Use() { "
            + body
            + "; return 'done'; }</script>",
        "sys_restricted_caller_access",
        "<source_scope>global</source_scope><target_scope>%s</target_scope><status>%s</status>"
            .formatted("a".repeat(32), status));
  }

  @ParameterizedTest // set-RCA-level, scope-resource-access
  @ValueSource(
      strings = {
        "x_a.Pay()",
        "new GlideRecord('x_a_pay').query()",
        "gs.eventQueue('x_a.paid', null)"
      })
  void aRestrictedCallerNeedsAnApprovalOrAWaiver(String call) {
    loadRestricted("1", call);
    js(call);
    assertThat(failure("Use()")).hasMessageContaining("approval for the scope global");

    sn.waive("caller restrictions");
    expect("Use()", "done");

    loadRestricted("2", call);
    expect("Use()", "done");
  }

  @Test // c_ExampleDenyingAllRuntimeAccess
  void aWayInThatIsSwitchedOffFails() {
    load(
        folder,
        "sys_db_object",
        "<name>u_pay</name><ws_access>false</ws_access>",
        "sys_script_include",
        "<name>A</name><client_callable>false</client_callable><script>1</script>",
        "sys_ws_version",
        "<sys_id>v</sys_id><active>false</active>",
        "sys_ws_operation",
        "<web_service_definition/><web_service_version>v</web_service_version><http_method>GET</http_method><operation_uri>/api/a/v1/b</operation_uri><operation_script>1</operation_script>");

    assertThatThrownBy(() -> sn.answer(Request.of("GET", "https://a.example/api/now/table/u_pay")))
        .hasMessageContaining("ws_access is false");
    assertThatThrownBy(() -> sn.ajax("A", "f", Map.of()))
        .hasMessageContaining("client_callable is false");
    assertThatThrownBy(() -> sn.answer(Request.of("GET", "https://a.example/api/a/v1/b")))
        .hasMessageContaining("The REST resource");
  }
}
