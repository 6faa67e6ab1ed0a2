package dev.prebug.core.assertions;

import static dev.prebug.core.CoreAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prebug.clock.VirtualClock;
import dev.prebug.core.http.Request;
import dev.prebug.core.http.Response;
import dev.prebug.core.journal.Entry;
import dev.prebug.core.journal.Journal;
import dev.prebug.core.journal.Observation;
import dev.prebug.core.journal.Origin;
import dev.prebug.core.state.Column;
import dev.prebug.core.state.Row;
import dev.prebug.core.state.Table;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.opentest4j.AssertionFailedError;

class CoreAssertionsTest {
  private static final Origin LINE = new Origin("Sync.js", 12);

  private final Table users =
      new Table(
          "users",
          List.of(Column.of("number"), Column.of("name")),
          List.of(user("43", "Bo"), user("0000042", "100% Ada"), user("7", "Bo"), user("8", "")));
  private final Journal journal =
      Journal.of(VirtualClock.at(ZonedDateTime.parse("2026-03-02T08:00Z")));

  private static Row user(String number, String name) {
    return new Row(number, Map.of("number", number, "name", name));
  }

  @Test
  void passesOnWhatATableHolds() {
    assertThat(users).hasRowCount(4).hasNoRow("number", 42).row("number", 7).has("name", "Bo");
    assertThat(users).row("number", 8).hasEmpty("name").has("name", null);
    assertThat(users).row("number", "0000042").value("name").endsWith("Ada");
    assertThat(users).rows("name", "Bo").hasSize(2);
    assertThat(users).column("number").startsWith("43");
  }

  @Test
  void aMissShowsTheRowThatLostItsZeros() {
    assertThatThrownBy(() -> assertThat(users).row("number", 42))
        .hasMessageContainingAll("none among 4", "number=\"0000042\", name=\"100% Ada\"");
  }

  @Test
  void aWrongCellCarriesExpectedAndActual() {
    assertThatThrownBy(() -> assertThat(users).as("after sync").row("number", 7).has("name", "5%d"))
        .isInstanceOfSatisfying(
            AssertionFailedError.class,
            failure -> {
              assertThat(failure.getExpected().getValue()).isEqualTo("5%d");
              assertThat(failure.getActual().getValue()).isEqualTo("Bo");
            })
        .hasMessageContainingAll("[after sync]", "users.name where number is \"7\"");
  }

  @Test
  void severalRowsAWrongCountAndAMistypedColumnAllFail() {
    assertThatThrownBy(() -> assertThat(users).row("name", "Bo"))
        .hasMessageContaining("there are 2");
    assertThatThrownBy(() -> assertThat(users).hasNoRow("name", "Bo"))
        .hasMessageContaining("2 of 4");
    assertThatThrownBy(() -> assertThat(users).hasRowCount(3)).hasMessageContaining("but it is 4");
    assertThatThrownBy(() -> assertThat(users).hasNoRow("nmae", "x"))
        .hasMessageContaining("nearest is 'name'");
  }

  @Test
  void theLogShowsItsNearestLine() {
    journal.record(new Entry.Log(Instant.EPOCH, Entry.Log.Level.INFO, "started", null));
    assertThat(journal).hasLoggedNoErrors();
    journal.record(
        new Entry.Log(Instant.EPOCH, Entry.Log.Level.ERROR, "sync: 2 users failed", LINE));

    assertThat(journal).hasLogged("2 users").hasNotLogged("3 users").log().hasSize(2);
    assertThatThrownBy(() -> assertThat(journal).hasLogged("3 users"))
        .hasMessageContaining("2 users failed (Sync.js:12)");
    assertThatThrownBy(() -> assertThat(journal).hasNotLogged("start"))
        .hasMessageContaining("started");
    assertThatThrownBy(() -> assertThat(journal).hasLoggedNoErrors())
        .hasMessageContaining("ERROR sync");
  }

  @Test
  void messagesAndRequestsShowTheirNearest() {
    journal.record(
        new Entry.Message(
            Instant.EPOCH,
            Entry.Message.Event.PUBLISHED,
            "hr",
            "1",
            "Hired",
            "{\"Id\":7}",
            Map.of()));
    journal.exchange(Request.of("GET", "/people?page=2"), LINE, request -> Response.of(404));

    assertThat(journal)
        .hasPublished("Hired")
        .hasNotPublished("Fired")
        .hasRequested("get", "page=2");
    assertThat(journal).messages().hasSize(1);
    assertThat(journal).requests().hasSize(1);
    assertThatThrownBy(() -> assertThat(journal).hasPublished("\"Id\":8"))
        .hasMessageContaining("Hired {\"Id\":7}");
    assertThatThrownBy(() -> assertThat(journal).hasNotPublished("\"Id\":7"))
        .hasMessageContaining("found 1");
    assertThatThrownBy(() -> assertThat(journal).hasRequested("PUT", "/people"))
        .hasMessageContaining("GET /people?page=2 -> 404");
  }

  @Test
  void observationsCanBeAssertedOn() {
    assertThat(journal).hasNoObservations();
    journal.addObserver(() -> List.of(new Observation("miss", "users.number", LINE, 3, "42")));

    assertThat(journal).observations().hasSize(1);
    assertThatThrownBy(() -> assertThat(journal).hasNoObservations())
        .hasMessageContaining("3 x miss: users.number (Sync.js:12)");
  }
}
