package dev.prebug.core.bus;

import dev.prebug.clock.VirtualClock;
import dev.prebug.core.journal.Journal;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A topic with one subscription. */
abstract class BusFixture {
  final VirtualClock clock = VirtualClock.at(ZonedDateTime.parse("2026-03-02T08:00Z"));
  final Journal journal = Journal.of(clock);
  final ServiceBus bus = ServiceBus.on(clock, "shop");
  final Topic topic = bus.createTopic("Orders");
  final Subscription billing = topic.createSubscription("Billing");

  void send(String... bodies) {
    for (String body : bodies) {
      topic.send(Message.of(body));
    }
  }

  static List<String> drain(Receiver receiver) {
    return Stream.generate(receiver::receiveAndDelete)
        .takeWhile(Optional::isPresent)
        .map(next -> next.orElseThrow().body())
        .toList();
  }

  ReceivedMessage next() {
    return billing.receive().orElseThrow();
  }
}
