package dev.prebug.stubs.logic;

import static dev.prebug.stubs.load.ExportFiles.record;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prebug.core.http.Request;
import dev.prebug.core.http.Response;
import dev.prebug.stubs.connection.Credential;
import dev.prebug.stubs.inspect.Gap;
import dev.prebug.stubs.inspect.Inspection;
import dev.prebug.stubs.script.ScriptSource;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FlowActionTest extends LoadedFiles {
  private static final String SCRIPT = "106afb6647032200b4fad7527c9a71e7";
  private static final String REST = "07a762fb47222200b4fad7527c9a7129";
  private static final String ACTION =
      record(
              "sys_hub_action_type_definition",
              "sys_id=a",
              "name=Look up",
              "internal_name=look_up",
              "latest_snapshot=v")
          + variable("sys_hub_action_input", "v", "who", "reference")
          + variable("sys_hub_action_output", "v", "title", "string")
          + bind("v", "title", "{{step[parse].title}}");

  private static String variable(String table, String owner, String name, String type) {
    return record(
        table, "model=" + owner, "element=" + name, "internal_type=" + type, "reference=sys_user");
  }

  private static String bind(String owner, String name, String value) {
    return record("sys_element_mapping", "id=" + owner, "field=" + name, "value=" + value);
  }

  private static String literal(String step, String id, String value) {
    return record("sys_variable_value", "document_key=" + step, "variable=" + id, "value=" + value);
  }

  private static String step(String version, String id, int order, String type) {
    return record(
        "sys_hub_step_instance",
        "sys_id=" + id,
        "cid=" + id,
        "label=" + id,
        "action=" + version,
        "order=" + order,
        "step_type=" + type);
  }

  private static String parse(String script) {
    return step("v", "parse", 2, SCRIPT)
        + literal("parse", "71aa7f6647032200b4fad7527c9a719b", script)
        + variable("sys_hub_step_ext_input", "parse", "body", "string")
        + variable("sys_hub_step_ext_output", "parse", "title", "string")
        + bind("parse", "body", "{{step[call].response_body}}");
  }

  private Object lookUp() {
    return sn.eval(
        "sn_fd.FlowAPI.getRunner().action('global.look_up').withInputs({who: gs.getProperty('who')}).inForeground().run().getOutputs().title");
  }

  @Test
  void thePublishedStepsCallThroughTheAliasAndPassOnTheirOutputs() {
    load(
        ACTION,
        step("a", "draft", 1, "another type"),
        parse("outputs.title = JSON.parse(inputs.body).grade; outputs.tilte = 1"),
        step("v", "call", 1, REST),
        literal("call", "262882f03b23320057a4a2e334efc4f0", "HR"),
        literal("call", "e85b7ebf47222200b4fad7527c9a71e3", "post"),
        bind("call", "resource_path", "/people/{{action.who.user_name}}"),
        bind("call", "body", "{\"id\":\"{{action.who.user_name}}\"}"),
        bind(
            "call",
            "query_params",
            "{\"type\":\"ADV_NV\",\"value\":[{\"name\":\"q\",\"value\":\"{{action.who.last_name}}\"},{\"name\":\"e\",\"value\":\"{{action.who.email}}\",\"attributes\":{\"omit_if_empty\":true}}]}"));
    sn.property("who", sn.insert("sys_user", Map.of("user_name", "ola", "last_name", "A\"&b")));
    assertThatThrownBy(this::lookUp).hasMessageContaining("sn.addConnection(\"HR\"");

    List<Request> sent = new ArrayList<>();
    sn.addConnection("HR", "https://hr.example.com/v1/", Credential.basic("a", "b"));
    sn.connect(
        "https://hr.example.com",
        request -> {
          sent.add(request);
          return Response.json(200, "{\"grade\": 7}");
        });
    assertThat(lookUp()).isEqualTo("7");
    assertThat(sent)
        .map(
            it ->
                it.method()
                    + " "
                    + it.uri()
                    + " "
                    + it.body()
                    + " "
                    + it.headers().values("Authorization"))
        .containsExactly(
            "POST https://hr.example.com/v1/people/ola?q=A%22%26b {\"id\":\"ola\"} [Basic YTpi]");
    assertThat(sn.journal().observations())
        .anyMatch(it -> it.subject().equals("Look up/parse: tilte"));
    assertThat(sn.export().scripts()).map(ScriptSource::name).containsExactly("Look up/parse");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "To=%2B1&Body={{action.who.last_name}}",
        "{\"type\":\"ADV_NV\",\"value\":[{\"name\":\"To\",\"value\":\"+1\"},{\"name\":\"Body\",\"value\":\"{{action.who.last_name}}\"}]}"
      })
  void aRestStepSendsItsFormEncoded(String form) {
    load(
        ACTION,
        parse("outputs.title = inputs.body"),
        step("v", "call", 1, REST),
        literal("call", "a67a8ef03b23320057a4a2e334efc472", "https://sms.example.com"),
        literal("call", "e85b7ebf47222200b4fad7527c9a71e3", "post"),
        literal("call", "bc79234a87d01300dd637d5e27cb0b24", "form-url-encoded"),
        bind("call", "form_URL_encoded_map", form));
    sn.property("who", sn.insert("sys_user", Map.of("last_name", "A&b c")));
    sn.connect(
        "https://sms.example.com",
        it -> Response.json(200, it.headers().values("Content-Type") + it.body()));
    assertThat(lookUp()).isEqualTo("[application/x-www-form-urlencoded]To=%2B1&Body=A%26b+c");
  }

  @Test
  void aStepOnAMidServerTakesAStandIn() {
    load(
        ACTION,
        parse("outputs.title = inputs.body + '!'"),
        step("v", "call", 1, SCRIPT),
        literal("call", "71aa7f6647032200b4fad7527c9a719b", "new Packages.Socket()"),
        literal("call", "74315b04b3201300176b051a16a8dc2b", "mid"),
        variable("sys_hub_step_ext_input", "call", "name", "string"),
        bind("call", "name", "{{action.who.user_name}}"),
        variable("sys_hub_step_ext_output", "call", "response_body", "string"));
    sn.property("who", sn.insert("sys_user", Map.of("user_name", "ola")));
    assertThatThrownBy(this::lookUp).hasMessageContainingAll("step 'Look up/call'", "MID server");
    sn.standIn(
        "Look up/call", run -> run.output("response_body", "Hi " + run.inputs().get("name")));
    assertThat(lookUp()).isEqualTo("Hi ola!");
    // ScriptableFlowAPI.md: the quick methods cannot pause for a MID server.
    assertThatThrownBy(() -> sn.eval("sn_fd.FlowAPI.executeActionQuick('global.look_up', {})"))
        .hasMessageContaining("A quick run");
  }

  @Test
  void aCallerCanCatchWhatAStepThrowsButNotAGap() {
    String call = "try { sn_fd.FlowAPI.executeAction('global.look_up', {}) } catch (e) { '' + e }";
    assertThat(load(ACTION, parse("throw new Error('no title')")).eval(call))
        .asString()
        .contains("no title");
    assertThat(load(ACTION, parse("gs.sleep(31000)")).eval(call)).asString().contains("timeout");
    // ScriptableFlowAPI.md: a property holds the default.
    assertThat(sn.property("com.glide.hub.flow_api.default_execution_time", "32000").eval(call))
        .isEqualTo("[object Object]");
    assertThatThrownBy(() -> load(ACTION, parse("gs.nope()")).eval(call))
        .hasMessageContaining("gs.nope is not modelled");
    assertThat(Inspection.of(folder).missing()).map(Gap::name).containsExactly("gs.nope");
  }

  @Test
  void aBackgroundActionRunsAsTheClockMoves() {
    load(ACTION, parse("outputs.title = 'Boss'"));
    sn.eval("var id = sn_fd.FlowAPI.startAction('global.look_up', {})");
    assertThat(sn.eval("sn_fd.FlowAPI.getStatus(id).contextStatus.state")).isEqualTo("QUEUED");
    pass(Duration.ofSeconds(1));
    assertThat(sn.eval("sn_fd.FlowAPI.getOutputs(id).title")).isEqualTo("Boss");
  }

  @Test
  void anActionOfAnotherApplicationTakesAStandIn() {
    String call = "sn_fd.FlowAPI.executeAction('sn_chat.post', {text: 'Hi'}).id";
    assertThatThrownBy(() -> load(ACTION).eval(call))
        .hasMessageContaining("sn.standIn(\"sn_chat.post\"");
    sn.standIn("sn_chat.post", run -> run.output("id", run.inputs().get("text") + "1"));
    assertThat(sn.eval(call)).isEqualTo("Hi1");
  }

  private void loadCall(String path) {
    load(
        ACTION,
        parse("outputs.title = inputs.body.length"),
        step("v", "call", 1, REST),
        literal("call", "a67a8ef03b23320057a4a2e334efc472", "https://hr.example.com"),
        bind("call", "resource_path", path));
  }

  @Test // KB0852968, rest-request-action-designer.md
  void aRestStepTakesFiveMegabytesOrAtMostTen() {
    loadCall("/people");
    int[] kilobytes = {5121};
    sn.connect("https://hr.example.com", it -> Response.json(200, "x".repeat(kilobytes[0] * 1024)));

    assertThatThrownBy(this::lookUp).hasMessageContaining("Response size exceeds limit");
    sn.property("glide.pf.rest.response_payload_max_size", "20000");
    assertThat(lookUp()).isEqualTo("5243904");
    kilobytes[0] = 10_241;
    assertThatThrownBy(this::lookUp).hasMessageContaining("Response size exceeds limit");
  }

  @Test // KB0867608
  void aQueryInTheResourcePathIsNotSent() {
    loadCall("/people?limit=10");
    List<String> sent = new ArrayList<>();
    sn.connect(
        "https://hr.example.com",
        it -> {
          sent.add(it.uri().toString());
          return Response.json(200, "{}");
        });

    lookUp();

    assertThat(sent).containsExactly("https://hr.example.com/people");
    assertThat(sn.journal().observations()).anyMatch(it -> it.example().contains("limit=10"));
  }

  @Test // KB0993402
  void aQuickRunCannotGoToAMidServer() {
    load(
        ACTION,
        step("v", "call", 1, SCRIPT),
        literal("call", "71aa7f6647032200b4fad7527c9a719b", "1"),
        literal("call", "74315b04b3201300176b051a16a8dc2b", "mid"));
    sn.standIn("Look up/call", run -> {});

    assertThatThrownBy(() -> sn.eval("sn_fd.FlowAPI.executeActionQuick('global.look_up', {})"))
        .hasMessageContaining("MID server");
  }
}
