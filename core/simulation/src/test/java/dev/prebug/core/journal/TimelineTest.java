package dev.prebug.core.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.prebug.clock.VirtualClock;
import dev.prebug.clock.VirtualTime;
import dev.prebug.core.bus.Message;
import dev.prebug.core.bus.ServiceBus;
import dev.prebug.core.bus.Topic;
import dev.prebug.core.http.Request;
import dev.prebug.core.http.Response;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.platform.testkit.engine.EngineTestKit;

class TimelineTest {
  private final VirtualClock clock =
      VirtualClock.at(ZonedDateTime.parse("2026-03-02T08:00+01:00[Europe/Oslo]"));
  private final Journal journal = Journal.of(clock);

  @Test
  void showsEachEntryOnALineInTheClocksZone() {
    Topic topic = ServiceBus.on(clock, "shop").createTopic("orders");
    journal.note("Place[id=7]");
    topic.send(Message.of("{\"Id\":7}").withId("m1").withLabel("Placed"));
    clock.advance(Duration.ofMinutes(5));
    journal.exchange(
        Request.of("GET", "https://me:pw@example.com/orders/7?api_key=s3cret&full=true")
            .withHeader("Authorization", "s3cret"),
        new Origin("sync.js", 4),
        request -> Response.of(404).withBody("No\nsuch order"));
    log("gave up", 9);

    assertThat(journal.timeline())
        .isEqualTo(
            """
            Timeline of 4 entries, in Europe/Oslo
            2026-03-02 08:00:00        Place[id=7]
            2026-03-02 08:00:00  bus   published Placed m1 on orders {"Id":7}
            2026-03-02 08:05:00  http  GET /orders/7?api_key=***&full=true -> 404 No such order  (sync.js:4)
            2026-03-02 08:05:00  warn  gave up  (sync.js:9)
            """);
  }

  @Test
  void aLargeSyncIsFoldedAndItsOneFailureStays() {
    for (int i = 0; i < 7804; i++) {
      int status = i == 4000 ? 500 : 200;
      journal.exchange(Request.of("GET", "/people/" + i), null, request -> Response.of(status));
      log("saved " + "x".repeat(i % 500), 12);
    }

    assertThat(journal.timeline().lines()).hasSize(12).allMatch(line -> line.length() < 260);
    assertThat(journal.timeline())
        .containsSubsequence(
            "15,608 entries",
            "/people/0 ",
            "7,996 more of 2 kinds",
            "/people/4000 -> 500",
            "7,603 more",
            "/people/7803 ");
  }

  @Test
  void entriesThatAllDifferAreCutInTheMiddle() {
    IntStream.range(0, 5000).forEach(i -> log("line " + i, i));

    assertThat(journal.timeline().lines()).hasSize(202);
    assertThat(journal.timeline()).containsSubsequence("line 0 ", "4,800 more lines", "line 4999 ");
  }

  @Test
  void aListenerHearsLaterEntries() {
    List<Entry> heard = new ArrayList<>();
    journal.note("before");
    journal.onEntry(heard::add);
    journal.note("after");

    assertThat(heard).containsExactly(new Entry.Note(clock.instant(), "after"));
  }

  @Test
  void theExtensionPrintsOnlyForAFailure() {
    EngineTestKit.engine("junit-jupiter")
        .selectors(selectClass(Sample.class))
        .execute()
        .testEvents()
        .assertStatistics(tests -> tests.succeeded(1).failed(1).aborted(1));

    assertThat(Sample.PRINTED).singleElement().asString().contains("Sample.fails", "last words");
  }

  @VirtualTime
  static class Sample {
    static final List<String> PRINTED = new CopyOnWriteArrayList<>();

    @RegisterExtension
    static final TimelineExtension TIMELINE = new TimelineExtension(PRINTED::add);

    @Test
    void passes(VirtualClock clock) {
      Journal.of(clock).note("all is well");
    }

    @Test
    void isSkipped(VirtualClock clock) {
      Journal.of(clock).note("not today");
      abort();
    }

    @Test
    void fails(VirtualClock clock) {
      Journal.of(clock).note("last words");
      throw new AssertionError();
    }
  }

  private void log(String text, int line) {
    journal.record(
        new Entry.Log(clock.instant(), Entry.Log.Level.WARN, text, new Origin("sync.js", line)));
  }

  @Test
  void oneRequestThatTwoThreadsSendAtOnceIsRecordedTwice() {
    Request poll = Request.of("GET", "/orders");
    Supplier<Response> other = () -> journal.exchange(poll, null, request -> Response.of(204));

    journal.exchange(
        poll,
        null,
        request -> CompletableFuture.supplyAsync(other, task -> new Thread(task).start()).join());

    assertThat(journal.entries(Entry.Exchange.class)).hasSize(2);
  }
}
