package dev.prebug.core.explore;

import dev.prebug.clock.Schedule;
import dev.prebug.clock.VirtualClock;
import dev.prebug.core.bus.ReceivedMessage;
import dev.prebug.core.bus.ServiceBus;
import dev.prebug.core.bus.Subscription;
import dev.prebug.core.bus.Topic;
import dev.prebug.core.data.DataTable;
import dev.prebug.core.data.Dataset;
import dev.prebug.core.producer.Entities;
import dev.prebug.core.producer.Producer;
import dev.prebug.core.state.RecordTables;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/** A lending library and its catalogue, whose handling of a book each test can get wrong. */
final class Library extends Producer<Record> {
  static final ZonedDateTime START = ZonedDateTime.parse("2026-03-02T09:00Z");
  static final Dataset BOOKS =
      Dataset.of(
          DataTable.of(
              "books",
              List.of("title"),
              List.of(List.of("Emma"), List.of("Kim"), List.of("Sult"))));

  record Lend(String title, String reader, LocalDate due) {}

  record Return(String title) {}

  record Burn(String title) {}

  record Book(String title, String reader, String due, int loans) {}

  record Card(String title, String reader, int loans, boolean overdue) {}

  final Entities<String, Book> books = entities("books", Book::title);
  final RecordTables tables = new RecordTables();
  final Map<String, Card> cards = tables.map("cards", Card.class);
  final Subscription subscription;
  private final Topic topic = ServiceBus.on(clock(), "library").createTopic("books");

  Library(VirtualClock clock, Dataset data) {
    super(clock);
    subscription = topic.createSubscription("catalogue");
    handle(
        Lend.class,
        lend -> {
          Book book = books.get(lend.title());
          require(book.reader().isEmpty(), "it is out");
          save(new Book(book.title(), lend.reader(), lend.due().toString(), book.loans() + 1));
        });
    handle(
        Return.class,
        back -> {
          Book book = books.get(back.title());
          require(!book.reader().isEmpty(), "it is in");
          save(new Book(book.title(), "", "", book.loans()));
        });
    handle(Burn.class, burn -> require(false, "books are not burnt"));
    // A book is overdue from midnight, but the news goes out only at noon.
    job(
        "reminders",
        Schedule.daily(LocalTime.NOON),
        () ->
            books.all().stream()
                .filter(b -> b.due().equals(today().minusDays(1).toString()))
                .forEach(this::save));
    data.table("books").rows().forEach(row -> save(new Book(row.text("title"), "", "", 0)));
  }

  /** Describes the library with no paths yet. */
  static Integration.Builder<Library> described() {
    return Integration.builder(Library::new)
        .start(START)
        .data(BOOKS)
        .producer(library -> library)
        .consumer(library -> library.tables)
        .table("cards", "title")
        .action(
            Lend.class,
            (l, pick) -> new Lend(l.any(pick), pick.oneOf(List.of("Ada", "Bo")), pick.day(0, 9)))
        .action(Return.class, (l, pick) -> new Return(l.any(pick)));
  }

  /** Describes it with an event path that hands each message's book to a handler. */
  static Integration.Builder<Library> handling(BiConsumer<Library, Book> handler) {
    return described().eventPath("events", library -> library.poll(handler, Integer.MAX_VALUE));
  }

  void poll(BiConsumer<Library, Book> handler, int most) {
    for (int i = 0; i < most; i++) {
      Optional<ReceivedMessage> next = subscription.receive();
      if (next.isEmpty()) {
        return;
      }
      handler.accept(this, next.get().bodyAs(Book.class));
      next.get().complete();
    }
  }

  /** The right way: the message says only which book to look at. */
  void refresh(Book changed) {
    copy(books.get(changed.title()));
  }

  void refreshAll() {
    books.all().forEach(this::copy);
  }

  void copy(Book book) {
    boolean overdue = !book.due().isEmpty() && LocalDate.parse(book.due()).isBefore(today());
    cards.put(book.title(), new Card(book.title(), book.reader(), book.loans(), overdue));
  }

  private String any(Choices pick) {
    return pick.oneOf(books.stream().map(Book::title).toList());
  }

  private void save(Book book) {
    books.put(book);
    topic.publish(book);
  }
}
