package dev.prebug.stubs.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prebug.clock.VirtualClock;
import dev.prebug.core.http.Response;
import dev.prebug.stubs.ServiceNow;
import dev.prebug.stubs.connection.Credential;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs each line of documented.txt, whose first lines describe its layout. */
class DocumentedStatementsTest {
  private static final String HELPERS =
      """
      function add(t, v) { var g = new GlideRecord(t); for (var k in v) g[k] = v[k]; g.get(g.insert()); return g; }
      function all(t) { var g = new GlideRecord(t); g.query(); return g; }
      function calculated(t, f) { var g = new GlideRecord(t); g.addFunction(f = 'glidefunction:' + f); g.query(); g.next(); return g.getValue(f); }
      function message(m) { var r = new sn_ws.RESTMessageV2(); r.setEndpoint('https://api.example.com/p'); r.setHttpMethod(m); return r; }
      function server(v) { return {className: 'cmdb_ci_server', values: v}; }
      function identify(items, options) {
        var e = sn_cmdb.IdentificationEngine, text = JSON.stringify({items: items});
        return JSON.parse(options === undefined ? e.createOrUpdateCI('ImportSet', text) : e.createOrUpdateCIEnhanced('ImportSet', text, options));
      }
      """;

  private static final String TOKENS =
      """
      {"access_token": "first-token", "refresh_token": "again-token", "expires_in": 600, "scope": "read", "form": "%s"}
      """;

  @TestFactory
  List<DynamicTest> eachStatementHolds() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    String start = "";
    String source = "";
    for (String line :
        Files.readAllLines(
            Path.of("src/test/resources/dev/prebug/stubs/behaviour/documented.txt"))) {
      if (line.startsWith("~ ")) {
        start = line.substring(2);
      } else if (line.startsWith("#")) {
        source = line.substring(2);
      } else if (!line.isBlank()) {
        var time = ZonedDateTime.parse(start);
        tests.add(DynamicTest.dynamicTest(source, () -> check(time, line.split(" ==> ", 2))));
      }
    }
    return tests;
  }

  private static void surround(ServiceNow sn) {
    sn.connect(
        "https://api.example.com",
        it ->
            Response.of(200)
                .withBody(
                    String.join(
                        " ",
                        it.method(),
                        it.uri().toString(),
                        it.headers().first("User-Agent").orElse(""),
                        it.body()))
                .withHeader("Set-Cookie", "a=1")
                .withHeader("Set-Cookie", "b=2"));
    sn.connect(
        "https://login.example.com",
        it ->
            it.body().contains("password=wrong")
                ? Response.json(401, "{\"error\": \"invalid_grant\"}")
                : Response.json(200, TOKENS.formatted(it.body())));
    sn.addCredential(
        "Login",
        Credential.oauth("https://login.example.com", "snow", "client-secret").scope("read"));
    sn.addConnection("HR", "https://api.example.com", Credential.basic("jo", "open-sesame"));
    sn.standIn("global.echo", run -> run.inputs().forEach(run::output));
    sn.standIn("global.close", run -> run.set("description", "Closed"));
  }

  private static void check(ZonedDateTime time, String[] scriptAndResult) {
    try (ServiceNow sn = ServiceNow.builder().clock(VirtualClock.at(time)).build()) {
      surround(sn);
      assertThat(sn.eval(HELPERS + "String((function () {" + scriptAndResult[0] + "})())"))
          .as(scriptAndResult[0])
          .isEqualTo(scriptAndResult[1]);
    }
  }
}
