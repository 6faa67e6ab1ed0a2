package dev.prebug.stubs.internal.glide.rest;

import dev.prebug.core.http.Headers;
import dev.prebug.core.http.NoAnswerException;
import dev.prebug.core.http.Request;
import dev.prebug.core.http.Response;
import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.glide.platform.Platform;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The request of a Flow action's REST step, which is sent as a script's would be. */
public final class StepRequest {
  /** A response, whose status is 0 if there is a failure in place of an answer. */
  public record Outcome(Response response, @Nullable String failure) {}

  private StepRequest() {}

  public static Outcome send(
      Platform platform,
      String method,
      String url,
      List<Map.Entry<String, String>> query,
      List<Map.Entry<String, String>> headers,
      String body,
      @Nullable StoredRow credential) {
    List<Headers.Header> lines = new ArrayList<>();
    headers.forEach(header -> lines.add(new Headers.Header(header.getKey(), header.getValue())));
    try {
      RestMessage.addUnlessSet(
          lines,
          "Authorization",
          credential == null
              ? null
              : platform.service(Connections.class).authorization(credential));
    } catch (NoAnswerException noToken) {
      return new Outcome(Response.of(0), noToken.getMessage());
    }
    var message = new RestMessage();
    message.substitutes = false;
    message.query.addAll(query);
    URI address =
        RestMessage.uri(message.address(url.strip().replace(" ", "%20"), platform), platform);
    RestExchange.Answer answer =
        RestExchange.start(
                platform,
                new Request(method, address, new Headers(lines), body),
                new RestExchange.Options(null, null, null, Map.of(), false, false))
            .answerSoFar();
    return new Outcome(answer.response(), answer.failure());
  }
}
