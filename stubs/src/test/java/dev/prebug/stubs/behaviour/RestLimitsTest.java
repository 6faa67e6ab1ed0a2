package dev.prebug.stubs.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prebug.core.http.Request;
import dev.prebug.core.http.Response;
import dev.prebug.core.journal.ObservationKind;
import dev.prebug.stubs.InstanceFixture;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the platform will not send or accept. */
class RestLimitsTest extends InstanceFixture {
  private static final String MESSAGE =
      "var r = new sn_ws.RESTMessageV2(); r.setEndpoint('https://hr.example.com'); r.setHttpMethod('get');";

  @BeforeEach
  void echo() {
    sn.connect("https://hr.example.com", request -> Response.json(200, "[" + request.body() + "]"));
  }

  private Response post(String script, int length) {
    sn.addScript(script, script);
    sn.addResource("POST", "/api/x/" + script.hashCode(), script);
    return sn.answer(
        Request.of("POST", "/api/x/" + script.hashCode()).withBody("x".repeat(length)));
  }

  @Test // r_ControllingMaxRequestSize
  void aResourceCanReadABodyOverTenMegabytesOnlyAsAStream() {
    int most = 10 << 20;

    assertThat(post("request.body.dataString; null", most).status()).isEqualTo(200);
    assertThat(post("request.body.data", most + 1).status()).isEqualTo(400);
    assertThat(post("try { request.body.hasNext(); } catch (e) {}", most + 1).status())
        .isEqualTo(400);
    assertThat(post("request.body.dataStream; null", most + 1).status()).isEqualTo(200);
  }

  @Test // c_ScriptableServiceRespStreamWriter.md
  void aStreamNeedsItsContentTypeFirstAndThenKeepsItsStatus() {
    String write = "response.getStreamWriter().writeString('a'); response.setStatus(500)";

    assertThatThrownBy(() -> post(write, 0)).hasMessageContaining("content type must be set");
    Response response =
        post("response.setContentType('text/plain'); response.setStatus(201); " + write, 0);
    assertThat(response.status() + response.body()).isEqualTo("201a");
  }

  @Test // KB0747638
  void theTableApiRejectsABodyOverTheLimit() {
    sn.property("glide.rest.max_content_length", "1");

    Response response =
        sn.answer(
            Request.of("POST", "/api/now/table/incident")
                .withBody("{\"description\":\"" + "x".repeat(1 << 20) + "\"}"));

    assertThat(response.status()).isEqualTo(400);
    assertThat(response.body()).contains("Max allowed: 1048576 bytes");
  }

  @Test // KB0791201
  void aResourceGetsNoBodyWithDelete() {
    sn.addScript("Remove", "response.setBody({got: request.body.dataString})");
    sn.addResource("DELETE", "/api/x/y", "Remove");

    assertThat(sn.answer(Request.of("DELETE", "/api/x/y").withBody("1")).body())
        .contains("\"got\":\"\"");
    assertThat(sn.journal().observations())
        .anyMatch(it -> it.kind().equals(ObservationKind.BODY_DROPPED));
  }

  @ParameterizedTest // c_RESTMessageV2API: setRequestBody
  @CsvSource({"get, []", "delete, []", "patch, [1]", "put, [1]"})
  void onlySomeMethodsSendABody(String method, String echo) {
    expect(
        MESSAGE + "r.setHttpMethod('" + method + "'); r.setRequestBody('1'); r.execute().getBody()",
        echo);
  }

  @Test // c_RESTMessageV2API: setHttpMethod
  void anUnsupportedMethodFailsByName() {
    assertThat(failure(MESSAGE + "r.setHttpMethod('OPTIONS'); r.execute()"))
        .hasMessageContaining("OPTIONS");
  }

  @Test // KB0789257, c_OutboundWebServicesMutualAuth
  void aMidServerDoesNoMutualAuthentication() {
    expect(MESSAGE + "r.setMutualAuth('p'); r.execute().getStatusCode()", 200);
    expect(
        "r.setMIDServer('m'); r.execute().getErrorMessage()",
        "Mutual authentication is not supported through MID Server");
  }

  @Test // KB0754125, c_ReadOnlyRole
  void aReadOnlyUserWritesOnlyExemptTablesAndSoCannotUseAMidServer() {
    String role = sn.insert("sys_user_role", Map.of("name", "snc_read_only"));
    sn.insert("sys_user_has_role", Map.of("user", user("ann"), "role", role));
    String send = MESSAGE + "r.setMIDServer('m'); r.execute().getStatusCode()";

    assertThat(sn.evalAs("ann", "new GlideRecord('incident').insert()")).isNull();
    assertThat(sn.evalAs("ann", "new GlideRecord('sys_user_preference').insert()")).isNotNull();
    assertThat(sn.evalAs("ann", send)).isEqualTo(0);

    sn.property("glide.security.snc_read_only_role.tables.exempt_create", "syslog, ecc_queue");
    assertThat(sn.evalAs("ann", send)).isEqualTo(200);
  }
}
