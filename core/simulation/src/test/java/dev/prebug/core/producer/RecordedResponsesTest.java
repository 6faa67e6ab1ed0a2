package dev.prebug.core.producer;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.prebug.clock.VirtualClock;
import dev.prebug.core.http.Request;
import dev.prebug.core.http.Response;
import dev.prebug.core.wire.DotNetJson;
import dev.prebug.core.wire.EnumValue;
import dev.prebug.core.wire.Required;
import java.io.IOException;
import java.io.InputStream;
import java.time.LocalDateTime;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;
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

  private static final class Application extends Producer<Void> {
    Application(String setup) {
      super(VirtualClock.at(ZonedDateTime.parse("2026-03-02T08:00Z")));
      if (setup.equals("problem-details")) {
        rest().problemDetails();
      } else if (setup.equals("mvc-enum")) {
        rest().json(DotNetJson.aspNetCore().enumsAsStrings());
      }
      rest()
          .get("/mvc/case/{i}", call -> new Case(Kind.TEK))
          .get("/mvc/notfound", call -> Optional.empty())
          .get("/mvc/notfound-text", call -> Reply.status(404, "No such person"))
          .get("/mvc/badrequest", call -> Reply.status(400))
          .get("/mvc/unauthorized", call -> Reply.status(401))
          .get("/mvc/int/{id}", call -> call.path("id", int.class))
          .get(
              "/mvc/query",
              call ->
                  new Query(
                      call.query("from", LocalDateTime.class).orElse(null),
                      call.requiredQuery("name", String.class)))
          .get("/mvc/null", call -> null)
          .get("/mvc/string", call -> "hei")
          .get("/mvc/throw", call -> Reply.unhandledException())
          .post("/mvc/person", call -> call.body(Person.class));
      rest()
          .minimalApi()
          .get("/min/case/{i}", call -> new Case(Kind.TEK))
          .get("/min/notfound", call -> Reply.notFound())
          .get("/min/int/{id}", call -> call.path("id", int.class))
          .get("/min/null", call -> null)
          .get("/min/problem", call -> Reply.problem(404));
    }
  }

  @TestFactory
  Stream<DynamicTest> answersAsAspNetDid() throws IOException {
    List<JsonNode> recorded;
    try (InputStream in = getClass().getResourceAsStream("aspnet-responses.jsonl")) {
      recorded = new ObjectMapper().readerFor(JsonNode.class).<JsonNode>readValues(in).readAll();
    }
    assertThat(recorded).hasSize(50);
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
