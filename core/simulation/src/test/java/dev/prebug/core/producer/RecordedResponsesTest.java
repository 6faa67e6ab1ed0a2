package dev.prebug.core.producer;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.prebug.clock.VirtualClock;
import dev.prebug.core.http.Request;
import dev.prebug.core.http.Response;
import dev.prebug.core.wire.DotNetJson;
import dev.prebug.core.wire.EnumValue;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Declares the routes of the recorded ASP.NET Core application, and compares every answer. */
class RecordedResponsesTest {
  enum Kind {
    ADM,
    TEK
  }

  record Person(@Required String name, int age, EnumValue<Kind> kind) {}

  record Query(LocalDateTime from, String name) {}

  record Case(Kind value) {}

  record Bound(Object v) {}

  private static final Map<String, Class<?>> TYPES =
      Map.ofEntries(
          Map.entry("int", Integer.class),
          Map.entry("bool", Boolean.class),
          Map.entry("decimal", BigDecimal.class),
          Map.entry("double", Double.class),
          Map.entry("guid", UUID.class),
          Map.entry("kind", Kind.class),
          Map.entry("date", LocalDate.class),
          Map.entry("time", LocalDateTime.class),
          Map.entry("instant", Instant.class),
          Map.entry("offset", OffsetDateTime.class),
          Map.entry("text", String.class));

  private static final class Application extends Producer<Void> {
    Application(String setup) {
      super(VirtualClock.at(ZonedDateTime.parse("2026-03-02T08:00Z")));
      if (setup.equals("problem-details")) {
        rest().problemDetails();
      } else if (setup.equals("mvc-enum")) {
        rest().json(DotNetJson.aspNetCore().enumsAsStrings());
      }
      withCommonRoutes("/mvc", rest())
          .get("/mvc/notfound", call -> Optional.empty())
          .get("/mvc/echo/{v}", call -> call.path("v"))
          .get("/mvc/pick/{v}", call -> "any")
          .get("/mvc/pick/{v:int}", call -> "number")
          .get("/mvc/pick/all", call -> "literal")
          .get("/mvc/bind/list", call -> new Bound(call.queries("v", int.class)))
          .get("/mvc/badrequest", call -> Reply.status(400))
          .get("/mvc/unauthorized", call -> Reply.status(401))
          .get(
              "/mvc/query",
              call ->
                  new Query(
                      call.query("from", LocalDateTime.class).orElse(null),
                      call.requiredQuery("name", String.class)))
          .get("/mvc/throw", call -> Reply.unhandledException());
      withCommonRoutes("/min", rest().minimalApi())
          .get("/min/notfound", call -> Reply.notFound())
          .get("/min/problem", call -> Reply.problem(404));
    }

    private static RestApi withCommonRoutes(String base, RestApi api) {
      return api.get(base + "/case/{i}", call -> new Case(Kind.TEK))
          .get(base + "/int/{id}", call -> call.path("id", int.class))
          .get(base + "/null", call -> null)
          .get(base + "/string", call -> "hei")
          .get(base + "/ok-null", call -> Reply.ok(null))
          .get(base + "/ok-string", call -> Reply.ok("hei"))
          .get(base + "/notfound-text", call -> Reply.status(404, "No such person"))
          .get(base + "/status/{s}", call -> Reply.status(call.path("s", int.class)))
          .get(base + "/detail/{s}", call -> Reply.problem(call.path("s", int.class), "Why"))
          .get(base + "/invalid", call -> Reply.invalid("Field", "Bad"))
          .get(
              base + "/bind/{type}",
              call -> new Bound(call.query("v", TYPES.get(call.path("type")))))
          .post(base + "/person", call -> call.body(Person.class));
    }
  }

  @TestFactory
  Stream<DynamicTest> answersAsAspNetDid() throws IOException {
    return replay("aspnet-responses.jsonl", 50);
  }

  @TestFactory
  Stream<DynamicTest> bindsParametersAndWordsErrorsAsAspNetDid() throws IOException {
    return replay("aspnet-more-responses.jsonl", 223);
  }

  private Stream<DynamicTest> replay(String file, int count) throws IOException {
    List<JsonNode> recorded;
    try (InputStream in = getClass().getResourceAsStream(file)) {
      recorded = new ObjectMapper().readerFor(JsonNode.class).<JsonNode>readValues(in).readAll();
    }
    assertThat(recorded).hasSize(count);
    return DynamicTest.stream(
        recorded.stream(), JsonNode::toString, RecordedResponsesTest::compare);
  }

  private static void compare(JsonNode expected) {
    Request request = Request.of(expected.get("method").asText(), expected.get("path").asText());
    if (expected.hasNonNull("requestBody")) {
      // The recorder sent this one body as plain text.
      String body = expected.get("requestBody").asText();
      request =
          request
              .withBody(body)
              .withHeader(
                  "Content-Type",
                  body.equals("x") ? "text/plain" : "application/json; charset=utf-8");
    }

    Response response = new Application(expected.get("setup").asText()).answer(request);

    assertThat(response.status()).isEqualTo(expected.get("status").asInt());
    assertThat(response.headers().first("Content-Type").orElse(null))
        .isEqualTo(expected.get("contentType").textValue());
    assertThat(withoutTrace(response.body()))
        .isEqualTo(withoutTrace(expected.get("body").asText()));
  }

  private static String withoutTrace(String body) {
    return body.replaceAll("00-[0-9a-f]{32}-[0-9a-f]{16}-00", "trace");
  }
}
