package dev.prebug.core.bus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prebug.core.http.Endpoint;
import dev.prebug.core.http.Request;
import dev.prebug.core.http.Response;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class SettingsTest extends BusFixture {
  private final Instant start = clock.instant();

  private Response call(String method, String path) {
    return bus.allowAnonymous().answer(Request.of(method, billing.address() + path));
  }

  @Test
  void anEmptyPollWaitsForTheDefaultTimeout() {
    bus.defaultTimeout(Duration.ofSeconds(7));

    assertThat(call("POST", "/messages/head").status()).isEqualTo(204);
    assertThat(clock.instant()).isEqualTo(start.plusSeconds(7));
  }

  @Test
  void aLostLockHasTheChosenStatus() {
    bus.lostLockStatus(410);

    assertThat(call("DELETE", "/messages/1/unknown").status()).isEqualTo(410);
  }

  @Test
  void aPremiumTopicTakesALargerMessageUpToItsOwnLimit() {
    topic.maxMessageBytes(300_000);

    send("x".repeat(300_000));

    assertThat(billing.peek()).hasSize(1);
    assertThatThrownBy(() -> send("x".repeat(300_001))).hasMessageContaining("allows 300000");
  }

  @Test
  void noDelayIsLongerThanTheLongest() {
    Delivery.of(clock)
        .inject(Faults.seeded(1).with(Fault.DELAY, 1).longestDelay(Duration.ofSeconds(5)));
    send("a", "b", "c");
    assertThat(drain(billing)).isEmpty();

    clock.advance(Duration.ofSeconds(5));

    assertThat(drain(billing)).containsExactly("a", "b", "c");
  }

  @Test
  void anEndpointOfOnesOwnMeetsTheFaultsToo() {
    Endpoint own = Delivery.of(clock).disturb(request -> Response.of(200));
    Delivery.of(clock).injectNext(Fault.THROTTLE);

    assertThat(own.answer(Request.of("GET", "/")).status()).isEqualTo(429);
    assertThat(own.answer(Request.of("GET", "/")).status()).isEqualTo(200);
  }

  @Test
  void aReceiverSeesTheSystemPropertiesAndTheEndOfItsLock() {
    topic.send(
        Message.of("a").withContentType("text/plain").withReplyTo("answers").withSessionId("s1"));

    ReceivedMessage received = next();

    assertThat(received.message().contentType()).contains("text/plain");
    assertThat(received.message().replyTo()).contains("answers");
    assertThat(received.message().sessionId()).contains("s1");
    assertThat(received.lockedUntil()).contains(start.plusSeconds(60));
  }
}
