package dev.prebug.core.explore;

import static dev.prebug.core.CoreAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prebug.clock.VirtualClock;
import dev.prebug.core.explore.Roster.Card;
import dev.prebug.core.explore.Roster.Join;
import dev.prebug.core.explore.Roster.Person;
import dev.prebug.core.explore.Roster.SetPhone;
import dev.prebug.core.journal.ObservationKind;
import dev.prebug.core.producer.Producer;
import dev.prebug.core.report.FindingKind;
import dev.prebug.core.state.RecordTables;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Bugs that all paths share, which only the producer's word shows. */
class SourceAsJudgeTest {
  private static Integration.Builder<Roster> bothPaths(BiFunction<Person, Card, Card> mapping) {
    return Roster.described(mapping)
        .eventPath("events", Roster::poll)
        .batchPath("sync", Roster::sync);
  }

  private static Findings find(Integration.Builder<Roster> roster) {
    return Finders.on(roster.build()).histories(30).faults().progress(progress -> {}).findAll();
  }

  private static Card cutName(Person person, Card old) {
    return Roster.card(
        person, person.name().substring(0, Math.min(50, person.name().length())), person.phone());
  }

  @Test
  void aValueThatEveryPathCutsIsFoundWithTheLongestTextThatTheProducerTakes() {
    assertThat(find(bothPaths(SourceAsJudgeTest::cutName)))
        .has(
            FindingKind.SOURCE,
            "Every path cuts values short in cards.name",
            "It rests on a long text in name")
        .hasSize(1);
  }

  @Test
  void oneLineSilencesAMappingAndAnotherTheAwkwardValues() {
    assertThat(find(bothPaths(SourceAsJudgeTest::cutName).derives("cards", "name"))).isEmpty();
    assertThat(
            Finders.on(bothPaths(SourceAsJudgeTest::cutName).build())
                .histories(10)
                .plainValues()
                .findAll())
        .isEmpty();
  }

  @Test
  void aDeliberateMappingIsNoFindingUnlessTheTeamStatesAnother() {
    BiFunction<Person, Card, Card> titled =
        (person, old) ->
            Roster.card(person, "Dr " + person.name().toUpperCase(Locale.ROOT), person.phone());

    assertThat(find(bothPaths(titled))).isEmpty();
    assertThat(find(bothPaths(titled).copies("cards", "name", "name")))
        .has(FindingKind.SOURCE, "'Dr ADA' for 'Ada'");
    assertThatThrownBy(() -> find(bothPaths(titled).copies("cards", "name", "nmae")))
        .hasMessageContaining("The nearest is");
  }

  @Test
  void aFieldThatIsNeverClearedIsFoundOnOnePath() {
    var roster =
        Roster.described(
                (person, old) ->
                    Roster.card(
                        person,
                        person.name(),
                        person.phone() == null && old != null ? old.phone() : person.phone()))
            .eventPath("events", Roster::poll);

    assertThat(find(roster))
        .has(FindingKind.SOURCE, "never clears cards.phone", "\"Phone\":null")
        .hasSize(1);
  }

  @Test
  void aLocalTimeStoredAsUtcIsFound() {
    var roster =
        bothPaths(
            (p, old) ->
                new Card(p.id(), p.name(), p.phone(), p.changed().toLocalDateTime() + ":00", true));

    assertThat(find(roster))
        .has(FindingKind.SOURCE, "cards.changed", "2026-03-02T09:00:00+01:00")
        .hasSize(1);
  }

  @Test
  void twoKeysThatBecomeOneRowAreFound() {
    var roster =
        bothPaths(
            (p, old) ->
                Roster.copy(
                    new Person(p.id().toLowerCase(Locale.ROOT), p.name(), p.phone(), p.changed()),
                    old));

    assertThat(Finders.on(roster.build()).checkData()).isEmpty();
    assertThat(Finders.on(roster.build()).check(History.empty().then(new Join("P0", "Erik"))))
        .has(FindingKind.SOURCE, "makes one row of two keys");
  }

  @Test
  void aColumnThatHoldsWhatAnotherIsNamedAfterIsFound() {
    assertThat(
            Finders.on(bothPaths((p, old) -> Roster.card(p, p.name(), p.name())).build())
                .checkData())
        .has(FindingKind.SOURCE, "stores 'Ada' for '55501' in cards.phone");
  }

  record Login(String id, String password) {}

  static class Logins extends Producer<Record> {
    final RecordTables tables = new RecordTables();
    final Map<String, Login> rows = tables.map("logins", Login.class);

    Logins(VirtualClock clock) {
      super(clock);
    }
  }

  @Test
  void aPasswordThatIsTooShortToLookForStaysOutOfTheTitle() {
    var logins =
        Integration.<Logins>builder((clock, data) -> new Logins(clock))
            .producer(it -> it)
            .start(ZonedDateTime.parse("2026-03-02T09:00Z"))
            .consumer(it -> it.tables)
            .table("logins", "id")
            .batchPath("first", it -> it.rows.put("a", new Login("a", "zq7x")))
            .batchPath("second", it -> it.rows.put("a", new Login("a", "zq8x")));

    Findings findings = Finders.on(logins.build()).checkData();

    assertThat(findings).has(FindingKind.PARITY, "logins.password");
    assertThat(findings.toString()).doesNotContain("zq7x", "zq8x");
  }

  @Test
  void aFilterIsAnObservation() {
    var roster =
        bothPaths((person, old) -> person.name().equals("Frida") ? null : Roster.copy(person, old));
    Findings findings =
        Finders.on(roster.build()).check(History.empty().then(new Join("p9", "Frida")));

    assertThat(findings).isEmpty();
    assertThat(findings.observations())
        .anyMatch(seen -> seen.kind().equals(ObservationKind.NEVER_STORED));
  }

  @Test
  void aLeaverWhoStaysActiveIsFoundUnlessThatIsLeftToAnotherPath() {
    Supplier<Integration.Builder<Roster>> roster =
        () ->
            Roster.described(Roster::copy)
                .eventPath("events", Roster::poll)
                .batchPath("sync", r -> r.read(r::page, 0));

    assertThat(find(roster.get()))
        .has(FindingKind.PARITY, "'sync' lets leavers stay active")
        .hasSize(1);
    assertThat(find(roster.get().neverDeactivates("sync"))).isEmpty();
  }

  @Test
  void theFirstPathIsBlamedIfTheSourceIsAgainstIt() {
    var roster =
        Roster.described(Roster::copy)
            .batchPath(
                "stripping",
                r -> {
                  r.sync();
                  r.cards.replaceAll(
                      (id, c) ->
                          new Card(
                              id, c.name().replace("ø", ""), c.phone(), c.changed(), c.active()));
                })
            .eventPath("events", Roster::poll)
            .batchPath("sync", Roster::sync);

    assertThat(Finders.on(roster.build()).check(History.empty().then(new Join("p9", "Tromsø"))))
        .has(FindingKind.PARITY, "'stripping' stores 'Troms' for 'Tromsø' in cards.name")
        .hasSize(1);
  }

  @Test
  void thePathThatKeepsAReusedKeyInactiveIsBlamed() {
    var roster =
        bothPaths((person, old) -> old != null && !old.active() ? old : Roster.copy(person, old));
    History back =
        History.empty()
            .then(new Roster.Leave("p1"))
            .after(Duration.ofHours(1))
            .then(new Join("p1", "Bente"));

    assertThat(Finders.on(roster.build()).check(back))
        .has(FindingKind.LATENESS, "it is the prompt one that is wrong");
    assertThat(Finders.on(roster.longestDelay(Duration.ofMinutes(1)).build()).check(back))
        .has(FindingKind.PARITY, "'events' stores 'false' for 'true'");
  }

  @Test
  void twoWrongValuesAreComparedWithTheSourceAndNotWithEachOther() {
    var roster =
        bothPaths(
            (p, old) ->
                Roster.card(
                    p, p.name(), p.phone() == null && old != null ? old.phone() : p.phone()));
    History cleared =
        History.empty()
            .then(new SetPhone("p0", "55599"))
            .after(Duration.ofHours(1))
            .then(new SetPhone("p0", null));

    assertThat(Finders.on(roster.build()).check(cleared))
        .has(FindingKind.SOURCE, "No path clears cards.phone")
        .hasSize(1);
  }

  @Test
  void deadLettersAreFoundUnlessTheyAreExpected() {
    Supplier<Integration.Builder<Roster>> roster =
        () ->
            Roster.described(Roster::copy)
                .pushPath(
                    "events",
                    r ->
                        r.subscription.onMessage(
                            message -> {
                              if (message.body().contains("Erik")) {
                                message.deadLetter("No Eriks");
                              } else {
                                r.sync();
                              }
                            }))
                .derives("cards");
    History erik = History.empty().then(new Join("p9", "Erik")).then(new SetPhone("p0", "1"));

    assertThat(Finders.on(roster.get().build()).check(erik))
        .has(FindingKind.DEAD_LETTER, "No Eriks")
        .hasSize(1);
    assertThat(Finders.on(roster.get().expectsDeadLetters().build()).check(erik)).isEmpty();
  }
}
