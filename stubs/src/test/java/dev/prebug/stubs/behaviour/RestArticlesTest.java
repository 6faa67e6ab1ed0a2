package dev.prebug.stubs.behaviour;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prebug.core.http.Request;
import dev.prebug.core.http.Response;
import dev.prebug.core.journal.Observation;
import dev.prebug.core.journal.ObservationKind;
import dev.prebug.stubs.InstanceFixture;
import dev.prebug.stubs.connection.Credential;
import dev.prebug.stubs.store.TableDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What ServiceNow's support articles, and the pages beside them, say of REST in and out. */
class RestArticlesTest extends InstanceFixture {
  private static final String MESSAGE =
      "var r = new sn_ws.RESTMessageV2(); r.setEndpoint('https://hr.example.com'); r.setHttpMethod('get');";
  private static final String BYTES = "\u0089PNGÿ${x}";

  private final List<Request> sent = new ArrayList<>();

  @BeforeEach
  void listen() {
    sn.connect(
        "https://hr.example.com",
        request -> {
          sent.add(request);
          return request.uri().getPath().equals("/old")
              ? Response.of(302).withHeader("Location", "/new")
              : Response.json(200, "{\"access_token\": \"abcd\", \"expires_in\": 600}");
        });
  }

  private Request resource(String script) {
    sn.addScript("Resource", script);
    sn.addResource("POST", "/api/x/y", "Resource");
    return Request.of("POST", "/api/x/y");
  }

  private Response create(String path, String json) {
    return sn.answer(
        Request.of("POST", "/api/now/table/" + path).withBody(json.replace('\'', '"')));
  }

  @Test // glide.rest.choice.allow_non_existing_value
  void theTableApiDropsAValueThatIsNoChoice() {
    assertThatThrownBy(() -> create("incident", "{'category': 'pets'}"))
        .hasMessageContaining("The choice 'pets' of incident.category");

    sn.declare(TableDefinition.table("incident").complete());
    create("incident", "{'category': 'pets'}");
    create("incident", "{'category': 'Hardware'}");
    sn.property("glide.rest.choice.allow_non_existing_value", "true");
    create("incident", "{'category': 'pets'}");

    assertThat(sn.table("incident").rows())
        .map(row -> row.get("category"))
        .containsExactly("inquiry", "hardware", "pets");
  }

  @Test // KB0792513
  void aLargeAnswerDoesNotGetThroughAMidServer() {
    String status = "r.execute().getStatusCode()";
    String byMid = MESSAGE + "r.setMIDServer('m');" + status;
    sn.property("com.glide.attachment.max_get_size", "10");
    expect(MESSAGE + status, 200);
    expect(byMid, 0);

    sn.property("com.glide.attachment.max_get_size", "30000000");
    expect(byMid, 200);
    sn.connect(
        "https://hr.example.com/all", request -> Response.of(200).withBody("x".repeat(20_000_001)));
    String all = byMid.replace(".com'", ".com/all'");
    expect(all, 0);
    sn.waive("MID payload size");
    expect(all, 200);
  }

  private String first(String table, String field) {
    return sn.table(table).rows().get(0).get(field);
  }

  private List<String> observed() {
    return sn.journal().observations().stream().map(Observation::kind).toList();
  }

  @Test // KB0793495
  void aPropertySwitchesRedirectsOff() {
    String send =
        MESSAGE + "r.setEndpoint('https://hr.example.com/old'); r.execute().getStatusCode()";

    expect(send, 200);
    sn.property("glide.http.redirect_with_auth", "true");
    expect(send, 302);
  }

  @ParameterizedTest // KB0817665, c_UsingSpecialCharactersInURIs
  @ValueSource(strings = {"a[1].png", "a|b", "a^b", "{a}", "a b"})
  void aSpecialCharacterInAnEndpointMustBeEncoded(String value) {
    String send = MESSAGE + "r.setEndpoint('https://hr.example.com/f?q=' + %s('%s')); r.execute()";

    assertThat(js(send.formatted("", value) + ".getErrorMessage()"))
        .asString()
        .contains("Invalid uri", "Invalid query");
    assertThat(sent).isEmpty();
    expect(send.formatted("encodeURIComponent", value) + ".getStatusCode()", 200);
  }

  @Test // KB0745010, t_DefineAnHTTPHeader
  void aMultipartMessageIsWarnedAgainst() {
    js(
        MESSAGE
            + "r.setRequestHeader('Content-Type', 'multipart/form-data; boundary=x'); r.execute()");

    assertThat(observed()).containsExactly(ObservationKind.WARNED_AGAINST);
  }

  @Test // c_RESTMessageV2API: setRequestBodyFromAttachment
  void anAttachmentIsSentByteForByte(@TempDir Path folder) throws IOException {
    Path file = Files.write(folder.resolve("a.png"), BYTES.getBytes(ISO_8859_1));
    String id = sn.attach("sys_user", user("kim"), file);

    js(
        MESSAGE
            + "r.setHttpMethod('post'); r.setRequestHeader('Content-Type', 'image/png');"
            + "r.setRequestBodyFromAttachment('%s'); r.execute()".formatted(id));

    assertThat(sent.get(0).body()).isEqualTo(BYTES);
    assertThat(sent.get(0).headers().values("Content-Type"))
        .containsExactly("image/png;charset=ISO-8859-1");
  }

  @Test // c_SpecifyContentType
  void aResourceReadsAndWritesAStreamByteForByte() {
    Response response =
        sn.answer(
            resource(
                    "response.setContentType('image/png');"
                        + "response.getStreamWriter().writeStream(request.body.dataStream)")
                .withHeader("Content-Type", "image/png;charset=ISO-8859-1")
                .withBody(BYTES));

    assertThat(response.body()).isEqualTo(BYTES);
    assertThat(response.headers().values("Content-Type"))
        .containsExactly("image/png;charset=ISO-8859-1");
  }

  @Test // KB0783632
  void anOAuthCallByAUserWhoIsNoAdministratorIsWarnedAgainst() {
    user("kim");
    sn.addCredential("a".repeat(32), Credential.oauth("https://hr.example.com/t", "id", "secret"));
    String send =
        MESSAGE + "r.setAuthenticationProfile('oauth2', '" + "a".repeat(32) + "'); r.execute()";

    sn.eval(send);
    assertThat(observed()).isEmpty();
    sn.evalAs("kim", send);
    assertThat(observed()).containsExactly(ObservationKind.WARNED_AGAINST);
  }

  @Test // KB0752549
  void aCredentialGivesItsPasswordInClear() {
    sn.addCredential("a".repeat(32), Credential.basic("kim", "open sesame"));

    expect(
        "new sn_cc.StandardCredentialsProvider().getCredentialByID('%s').getAttribute('password')"
            .formatted("a".repeat(32)),
        "open sesame");
  }

  @Test // KB0791131
  void aScriptTradesItsRefreshTokenAndKeepsTheRequestorToItself() {
    sn.addCredential("HR", Credential.oauth("https://hr.example.com/t", "id", "secret"));

    expect(
        """
        var asked = {grant_type: 'refresh_token', refresh_token: 'r', oauth_requestor: 'kim'};
        new sn_auth.GlideOAuthClient().requestToken('HR', JSON.stringify(asked)).getToken().getExpiresIn()""",
        600);
    assertThat(sent.get(0).body()).contains("refresh_token=r").doesNotContain("kim");
  }

  @ParameterizedTest // KB0817506
  @CsvSource({"8000, 0, 200", "8200, 0, 400", "8000, 200, 400"})
  void aUrlAndItsHeadersMustFitEightKilobytes(int query, int header, int status) {
    Request request =
        Request.of("GET", "/api/now/table/incident?number=" + "1".repeat(query))
            .withHeader("X-Trace", "t".repeat(header));

    assertThat(sn.answer(request).status()).isEqualTo(status);
  }

  @ParameterizedTest // KB0813119, c_DefaultQuotaRules
  @CsvSource({"59, 201, 1", "61, 500, 0"})
  void theTableApiIsCancelledAfterAMinute(int seconds, int status, int rows) {
    before("try { gs.sleep(" + seconds + "000); } catch (e) {}");

    assertThat(create("sys_user", "{'user_name': 'kim'}").status()).isEqualTo(status);
    assertThat(sn.table("sys_user").rows()).hasSize(rows);
  }

  @Test // KB0564204, KB0758158, KB0793080
  void aResourceIsCancelledAfterFiveMinutesAndKeepsWhatItWrote() {
    sn.connect(
        "https://hr.example.com",
        request -> {
          clock.sleep(Duration.ofMinutes(2));
          return Response.of(200);
        });
    Request request =
        resource(
            MESSAGE
                + "for (var i = 0; i < 4; i++) { r.execute(); new GlideRecord('incident').insert(); }");
    Instant start = clock.instant();

    Response response = sn.answer(request);

    assertThat(response.status()).isEqualTo(500);
    assertThat(response.body()).contains("maximum execution time exceeded");
    assertThat(clock.instant()).isEqualTo(start.plusSeconds(300));
    assertThat(sn.table("incident").rows()).hasSize(2);

    sn.waive("transaction quota");
    assertThat(sn.answer(request).status()).isEqualTo(200);
  }

  @Test // KB0564204
  void withoutACountTheHeaderGivesTheSizeOfThePage() {
    List.of("a", "b", "c").forEach(this::user);

    Response page =
        sn.answer(
            Request.of("GET", "/api/now/table/sys_user?sysparm_limit=2&sysparm_no_count=true"));

    assertThat(page.headers().values("X-Total-Count")).containsExactly("2");
  }

  @Test // c_RESTAPI
  void headIsAGetWithoutItsBody() {
    Response response = sn.answer(Request.of("HEAD", "/api/now/table/sys_user"));

    assertThat(response.status()).isEqualTo(200);
    assertThat(response.body()).isEmpty();
  }

  @ParameterizedTest // KB0789000, c_TableAPI
  @CsvSource({"false, 15:00:00", "true, 13:00:00"})
  void aTimeIsUtcUnlessItIsADisplayValue(boolean isDisplayed, String stored) {
    create(
        "incident?sysparm_input_display_value=" + isDisplayed,
        "{'due_date': '2026-07-01 15:00:00'}");

    assertThat(first("incident", "due_date")).isEqualTo("2026-07-01 " + stored);
  }

  @ParameterizedTest // KB0724429
  @ValueSource(booleans = {false, true})
  void aListKeepsNamesUnlessTheyAreDisplayValues(boolean areDisplayed) {
    String ids = user("a", "last_name", "Ann") + "," + user("b", "last_name", "Bo");

    create("incident?sysparm_input_display_value=" + areDisplayed, "{'watch_list': 'Ann,Bo'}");

    assertThat(first("incident", "watch_list")).isEqualTo(areDisplayed ? ids : "Ann,Bo");
  }

  @Test // KB0546294, KB0790002
  void aRowForTheAttachmentCreatorBecomesAFileThatCanBeListedAndFetched() {
    create(
        "ecc_queue",
        "{'topic': 'AttachmentCreator', 'name': 'a.txt:text/plain', 'source': 'sys_user:%s', 'payload': 'SGVq'}"
            .formatted(user("kim")));

    String link = "/api/now/attachment/" + first("sys_attachment", "sys_id") + "/file";
    assertThat(sn.answer(Request.of("GET", "/api/now/attachment")).body()).contains(link, "a.txt");
    assertThat(sn.answer(Request.of("GET", link)).body()).isEqualTo("Hej");
  }

  @ParameterizedTest // KB0815455, KB0816149, KB0725882
  @ValueSource(strings = {"/sys_import.do", "/api/sn_chg_rest/change", "/incident.do"})
  void anotherWayInFailsByName(String path) {
    assertThatThrownBy(() -> sn.answer(Request.of("POST", path))).hasMessageContaining(path);
  }

  @ParameterizedTest // c_SpecifyContentType
  @CsvSource({"application/vnd.a+json, 200", "text/xml, 200", "text/plain, 500", "text/csv, 500"})
  void onlyJsonAndXmlCanBeReadAsText(String type, int status) {
    Request request = resource("request.body.dataString").withHeader("Content-Type", type);

    assertThat(sn.answer(request.withBody("1")).status()).isEqualTo(status);
  }

  @Test // c_SpecifyContentType
  void aFormJoinsTheQueryParameters() {
    resource("request.queryParams");

    Response response =
        sn.answer(
            Request.of("POST", "/api/x/y?a=1")
                .withHeader("Content-Type", "application/x-www-form-urlencoded")
                .withBody("b=x+y"));

    assertThat(response.body()).isEqualTo("{\"result\":{\"a\":[\"1\"],\"b\":[\"x y\"]}}");
  }

  @ParameterizedTest // c_SpecifyContentType
  @CsvSource({"Content-Type, <a/>", "Accept, {}"})
  void xmlThatThePlatformWouldConvertFailsByName(String header, String body) {
    Request request = resource("try { request.body.data } catch (e) { 1 }");

    assertThatThrownBy(() -> sn.answer(request.withHeader(header, "text/xml").withBody(body)))
        .hasMessageContaining("XML");
  }

  @Test // KB0659194
  void aMidServerGivesUpAfter175SecondsWhateverTheScriptAllows() {
    sn.property("glide.http.outbound.max_timeout.enabled", "false");
    sn.connect(
        "https://slow.example.com",
        request -> {
          clock.advance(Duration.ofSeconds(200));
          return Response.of(200);
        });

    expect(
        """
        var m = new sn_ws.RESTMessageV2(); m.setEndpoint('https://slow.example.com'); m.setHttpMethod('get');
        m.setMIDServer('mid'); m.setHttpTimeout(280000); m.execute().haveError()""",
        true);
  }
}
