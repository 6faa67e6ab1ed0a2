package dev.prebug.core.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prebug.clock.VirtualClock;
import dev.prebug.clock.VirtualTime;
import dev.prebug.core.bus.ServiceBus;
import dev.prebug.core.bus.Topic;
import dev.prebug.core.http.Request;
import dev.prebug.core.journal.TimelineOnFailure;
import dev.prebug.core.producer.Entities;
import dev.prebug.core.producer.Producer;
import java.time.Duration;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;

@VirtualTime(start = "2026-03-02T08:00", zone = "Europe/Oslo")
@TimelineOnFailure
class ProducerPageTest {
  record Loan(String bookId, LocalDate due) {}

  record Lend(String bookId, int days) {}

  static final class Library extends Producer<Lend> {
    final Entities<String, Loan> loans = entities("loans", Loan::bookId);
    final Topic events = ServiceBus.on(clock(), "library").createTopic("loans");

    Library(VirtualClock clock) {
      super(clock);
      handle(Lend.class, this::lend);
      var current = loans.where(loan -> !loan.due().isBefore(today()));
      rest().get("/api/loans/{id}", call -> current.find(call.path("id")));
    }

    private void lend(Lend command) {
      var loan = new Loan(command.bookId(), today().plusDays(command.days()));
      loans.add(loan);
      events.publish(loan);
    }
  }

  @Test
  void aLateConsumerFindsNothing(VirtualClock clock) {
    var library = new Library(clock);
    var reminders = library.events.createSubscription("reminders");

    library.apply(new Lend("0042", 1));
    clock.advance(Duration.ofDays(2));

    assertThat(reminders.receive().orElseThrow().body())
        .isEqualTo("{\"BookId\":\"0042\",\"Due\":\"2026-03-03\"}");
    assertThat(library.answer(Request.of("GET", "/api/loans/0042")).status()).isEqualTo(404);
  }
}
