package dev.prebug.stubs.internal.glide.rest;

import static java.util.Objects.requireNonNull;

import dev.prebug.core.http.NoAnswerException;
import dev.prebug.core.http.Request;
import dev.prebug.core.http.Response;
import dev.prebug.core.journal.Entry.Log.Level;
import dev.prebug.core.journal.Origin;
import dev.prebug.stubs.internal.glide.platform.HttpBodies;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.internal.glide.platform.PlatformUser;
import dev.prebug.stubs.internal.glide.platform.ScriptEncodings;
import dev.prebug.stubs.internal.glide.platform.SystemProperties;
import dev.prebug.stubs.internal.glide.platform.UnappliedSettings;
import dev.prebug.stubs.internal.glide.record.AttachmentStubs;
import dev.prebug.stubs.internal.glide.record.GlideRecord;
import dev.prebug.stubs.internal.glide.record.JavaWrites;
import dev.prebug.stubs.script.Call;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The state of a RESTResponseV2: a request, and its answer once that has been waited for. */
final class RestExchange {
  private static final int MAX_REDIRECTS = 10;
  private static final String LARGEST_PAYLOAD = "com.glide.attachment.max_get_size";
  private static final int LONGEST_ECC_WAIT = 30;

  /** Without an answer, the status is 0 and there is a failure. */
  record Answer(
      @Nullable Request request,
      Response response,
      @Nullable String failure,
      @Nullable String attachment) {
    static Answer none(String failure) {
      return new Answer(null, Response.of(0), failure, null);
    }
  }

  /** How a request is to be sent, as it was when the script executed the message. */
  record Options(
      @Nullable Duration timeout,
      @Nullable List<String> allowedRedirects,
      RestMessage.@Nullable Attachment saveAs,
      Map<String, String> eccFields,
      boolean isQueued,
      boolean usesMidServer) {}

  final Options options;
  private final Platform platform;
  private final @Nullable Request request;
  private final @Nullable Origin origin;
  private @Nullable Answer answer;
  private @Nullable String abandoned;

  private RestExchange(Platform platform, @Nullable Request request, Options options) {
    this.platform = platform;
    this.request = request;
    this.options = options;
    this.origin = platform.origin();
  }

  static RestExchange notSent(Platform platform, String failure, Options options) {
    var exchange = new RestExchange(platform, null, options);
    exchange.answer = Answer.none(failure);
    return exchange;
  }

  static RestExchange start(Platform platform, Request request, Options options) {
    var exchange = new RestExchange(platform, request, options);
    if (options.isQueued) {
      platform.session().atEnd.add(() -> exchange.send(null));
    } else {
      exchange.send(null);
    }
    return exchange;
  }

  /** Returns the answer. A script that asks for a queued one waits for it. */
  Answer answer(Call call) {
    return await(call, -1);
  }

  /** As {@link #answer}, for at most some seconds, or the platform's default if negative. */
  Answer await(Call call, long seconds) {
    if (answer == null) {
      var properties = platform.service(SystemProperties.class);
      long wait =
          seconds >= 0
              ? seconds
              : properties.number("glide.rest.outbound.ecc_response.timeout", 300);
      if (!"false".equals(properties.get("glide.http.outbound.max_timeout.enabled"))) {
        long most =
            Math.min(
                LONGEST_ECC_WAIT,
                properties.number("glide.http.outbound.max_timeout", LONGEST_ECC_WAIT));
        wait = seconds >= 0 ? Math.min(seconds, most) : most;
      }
      send(Duration.ofSeconds(wait));
    }
    if (answer == null) {
      throw call.error(String.valueOf(abandoned));
    }
    return answer;
  }

  /** Returns the answer to a request that was not queued. */
  Answer answerSoFar() {
    return requireNonNull(answer);
  }

  private void send(@Nullable Duration eccWait) {
    if (request == null || answer != null || abandoned != null) {
      return;
    }
    Duration timeout =
        options.timeout != null
            ? options.timeout
            : platform.service(OutboundRouter.class).defaultTimeout();
    Duration limit = eccWait != null && eccWait.compareTo(timeout) < 0 ? eccWait : timeout;
    try {
      answer = follow(request, limit);
      if (answer == null && limit.equals(timeout)) {
        throw new NoAnswerException("Socket timeout");
      }
    } catch (NoAnswerException e) {
      platform.assume(PlatformAssumptions.NO_ANSWER);
      answer = Answer.none(String.valueOf(e.getMessage()));
    }
    if (answer == null) {
      abandoned =
          "No response for ECC message request with sysid=%s after waiting for %s seconds in ECC Queue"
              .formatted(platform.newSysId(), limit.toSeconds());
    } else if (options.isQueued && !options.eccFields.isEmpty()) {
      putInEccQueue(request, answer);
    }
  }

  private @Nullable Answer follow(Request first, Duration limit) {
    Request next = first;
    for (int hop = 0; ; hop++) {
      Response response =
          platform.service(OutboundRouter.class).send(next, limit, origin).orElse(null);
      if (response == null) {
        return null;
      }
      URI target = hop < MAX_REDIRECTS ? redirect(next, response) : null;
      if (target == null) {
        String refusal = options.usesMidServer ? refusalOfSize(response) : null;
        return refusal != null
            ? Answer.none(refusal)
            : new Answer(next, response, null, save(response));
      }
      next = new Request("GET", target, next.headers(), "");
    }
  }

  /** The MID Server has one limit on an answer, and the instance another (KB0792513). */
  private @Nullable String refusalOfSize(Response response) {
    int size = HttpBodies.bytes(response.headers(), response.body()).length;
    long most = platform.service(SystemProperties.class).number(LARGEST_PAYLOAD, 5_242_880);
    String refusal = null;
    if (size > 20_000_000 && !platform.unapplied().isWaived(UnappliedSettings.MID_PAYLOAD)) {
      refusal =
          "Payload size of %s bytes exceeded maximum of 20000000 bytes. If mid.eccq.max_payload_size allows more: sn.waive(\"%s\")"
              .formatted(size, UnappliedSettings.MID_PAYLOAD);
    } else if (size > most && options.saveAs == null) {
      refusal =
          "Payload attachment exceeds the limit of %s bytes set by system property %s."
              .formatted(most, LARGEST_PAYLOAD);
    }
    if (refusal != null) {
      platform.log(Level.ERROR, refusal);
    }
    return refusal;
  }

  private @Nullable URI redirect(Request sent, Response response) {
    Optional<String> location = response.headers().first("Location");
    if (!List.of(301, 302, 303, 307, 308).contains(response.status())
        || !sent.method().equals("GET")
        || location.isEmpty()
        // Despite its name, this switches redirects off (KB0793495).
        || "true"
            .equals(
                platform.service(SystemProperties.class).get("glide.http.redirect_with_auth"))) {
      return null;
    }
    platform.assume(PlatformAssumptions.REDIRECT);
    URI target = sent.uri().resolve(RestMessage.uri(location.get(), platform));
    List<String> allowed = options.allowedRedirects;
    return allowed == null || allowed.stream().anyMatch(target.toString()::startsWith)
        ? target
        : null;
  }

  private @Nullable String save(Response response) {
    RestMessage.Attachment file = options.saveAs;
    if (file == null || response.status() >= 400) {
      return null;
    }
    return AttachmentStubs.attach(
        platform,
        file.table(),
        file.sysId(),
        file.fileName(),
        response.headers().first("Content-Type").orElse("application/octet-stream"),
        HttpBodies.bytes(response.headers(), response.body()));
  }

  /** Leaves the row on which a business rule picks the answer up. */
  private void putInEccQueue(Request sent, Answer got) {
    platform.assume(PlatformAssumptions.ECC_ANSWER);
    String error =
        got.failure == null ? "" : " error=\"" + ScriptEncodings.escapeMarkup(got.failure) + "\"";
    String payload =
        "<results%s><result><output>%s</output></result><parameters><parameter name=\"http_status_code\" value=\"%s\"/></parameters></results>"
            .formatted(
                error, ScriptEncodings.escapeMarkup(got.response.body()), got.response.status());
    Map<String, String> row =
        new HashMap<>(Map.of("queue", "input", "topic", "RESTProbe", "payload", payload));
    row.put("name", sent.method().toLowerCase(Locale.ROOT));
    row.put("source", sent.uri().toString());
    row.putAll(options.eccFields);
    platform.runLater(
        platform.now(),
        PlatformUser.SYSTEM,
        () ->
            JavaWrites.fill(new GlideRecord(platform, platform.db().table("ecc_queue")), row)
                .insert());
  }
}
