package dev.prebug.examples.hrsync;

import static dev.prebug.examples.hrsync.HrSync.START;
import static dev.prebug.examples.hrsync.hr.HrCommand.hire;

import dev.prebug.clock.VirtualClock;
import dev.prebug.core.data.Dataset;
import dev.prebug.core.journal.Entry;
import dev.prebug.core.report.Finding;
import dev.prebug.core.state.Row;
import dev.prebug.examples.hrsync.hr.HrCommand.AddContract;
import dev.prebug.examples.hrsync.hr.HrCommand.ChangeManager;
import dev.prebug.examples.hrsync.hr.HrCommand.Terminate;
import dev.prebug.examples.hrsync.hr.Person;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Four checks by a tester who knows where to look. Each gives a finding, or none if all is well.
 */
public final class Story {
  private static final LocalDate DAY_1 = START.toLocalDate();
  private static final LocalDate DAY_2 = DAY_1.plusDays(1);
  private static final LocalDate DAY_3 = DAY_1.plusDays(2);

  private final Dataset data;
  private final Scripts scripts;

  /** Describes whom and what to check. */
  public Story(Dataset data, Scripts scripts) {
    this.data = data;
    this.scripts = scripts;
  }

  /** Runs all four checks. */
  public List<Finding> findings() {
    return Stream.of(privateEmail(), lateConsumer(), backToBackContracts(), newManager())
        .flatMap(Optional::stream)
        .toList();
  }

  /** Does the private address arrive by full sync, as it does by event? */
  public Optional<Finding> privateEmail() {
    return afterFirstSync(
        sync -> {
          List<Person> people = sync.hr().people();
          long lost =
              people.stream()
                  .filter(
                      p -> !sync.user(p.personId()).get("u_private_email").equals(p.privateEmail()))
                  .count();
          sync.hr().apply(hire("0018575400").privateEmail("ase@home.example"));
          sync.pollEvents();
          if (lost == 0) {
            return Optional.empty();
          }
          return Optional.of(
              Finding.builder(
                      "a",
                      text(
                          "The full sync loses the private e-mail of %,d of %,d people",
                          lost, people.size()))
                  .count((int) lost)
                  .example(
                      text(
                          "By event, 0018575400 gets '%s'",
                          sync.user("0018575400").get("u_private_email"))));
        });
  }

  /** Does a leaver keep the employment dates when ServiceNow fetches a day late? */
  public Optional<Finding> lateConsumer() {
    return afterFirstSync(
        sync -> {
          List<Person> people = sync.hr().people();
          String onTime = people.get(people.size() - 2).personId();
          String late = people.get(people.size() - 1).personId();
          sync.hr().apply(new Terminate(onTime, DAY_1));
          sync.clock().advanceTo(START.plusDays(1));
          sync.hr().apply(new Terminate(late, DAY_2));
          sync.pollEvents();
          // Deleted is sent on day 3, and ServiceNow is down until day 4.
          sync.clock().advanceTo(START.plusDays(3));
          sync.pollEvents();
          if (sync.user(late).get("u_employment_end").equals(DAY_2.toString())) {
            return Optional.empty();
          }
          return Optional.of(
              Finding.builder("b", "Fetched one day late, a leaver's employment dates are empty")
                  .example(
                      text(
                          "On time: %s. A day late: %s",
                          dates(sync.user(onTime)), dates(sync.user(late)))));
        });
  }

  /** Does someone stay active when one contract follows another without a gap? */
  public Optional<Finding> backToBackContracts() {
    return afterFirstSync(
        sync -> {
          String id = "0018575400";
          sync.sn().schedule("HrEventPoller", HrSync.POLL_INTERVAL);
          sync.hr().apply(hire(id).until(DAY_2));
          sync.hr().apply(new AddContract(id, "Engineer", DAY_3, null));
          sync.clock().advanceTo(START.plusDays(2).withHour(12));
          Row atNoon = sync.user(id);
          sync.clock().advanceTo(START.plusDays(2).withHour(16));
          Row afterInserted = sync.user(id);
          if (atNoon.get("active").equals("true")
              && afterInserted.get("locked_out").equals("false")) {
            return Optional.empty();
          }
          return Optional.of(
              Finding.builder(
                      "c", "With back-to-back contracts, someone who never left is deactivated")
                  .example(
                      text(
                          "At noon on day 3 active=%s. After Inserted, active=%s and locked_out=%s",
                          atNoon.get("active"),
                          afterInserted.get("active"),
                          afterInserted.get("locked_out"))));
        });
  }

  /** Is a manager found whose two ids differ, as they will for everyone hired from now on? */
  public Optional<Finding> newManager() {
    return afterFirstSync(
        sync -> {
          List<Person> people = sync.hr().people();
          List<Person> team = people.subList(people.size() - 3, people.size());
          String hrId = "900160";
          String legacyId = "1147203000";
          sync.hr().apply(hire(legacyId).hrId(hrId).title("Manager"));
          team.forEach(member -> sync.hr().apply(new ChangeManager(member.personId(), legacyId)));
          sync.fullSync();
          String manager = sync.user(legacyId).id();
          long lost =
              team.stream()
                  .filter(p -> !sync.user(p.personId()).get("manager").equals(manager))
                  .count();
          if (lost == 0) {
            return Optional.empty();
          }
          long complaints =
              sync.hr().journal().entries(Entry.Log.class).stream()
                  .filter(line -> line.level().compareTo(Entry.Log.Level.WARN) >= 0)
                  .count();
          return Optional.of(
              Finding.builder("d", "The org tree will not find a manager who is hired in 2026")
                  .count((int) lost)
                  .detail(whyItWorksToday(people))
                  .example(
                      text(
                          "With HR id %s and legacy id %s, %d of %d reports are not linked to her,"
                              + " and the scripts log %d warnings",
                          hrId, legacyId, lost, team.size(), complaints)));
        });
  }

  private static String whyItWorksToday(List<Person> people) {
    Set<String> managers = ids(people, Person::managerId);
    Set<String> hrIds = ids(people, Person::hrId);
    Set<String> legacyIds = ids(people, Person::personId);
    return text(
        "Today the two ids are equal in %,d of %,d rows, and %d of %d managers resolve either way",
        people.stream().filter(p -> p.hrId().equals(p.personId())).count(),
        people.size(),
        managers.stream().filter(hrIds::contains).filter(legacyIds::contains).count(),
        managers.size());
  }

  private static Set<String> ids(List<Person> people, Function<Person, @Nullable String> id) {
    return people.stream().map(id).filter(Objects::nonNull).collect(Collectors.toSet());
  }

  private Optional<Finding> afterFirstSync(Function<HrSync, Optional<Finding.Builder>> check) {
    try (var sync = new HrSync(VirtualClock.at(START), data, scripts)) {
      sync.fullSync();
      return check
          .apply(sync)
          .map(finding -> finding.log(sync.hr().journal().entries(Entry.Log.class)).build());
    }
  }

  private static String dates(Row user) {
    return text("'%s' to '%s'", user.get("u_employment_start"), user.get("u_employment_end"));
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency for one line.
  private static String text(String format, Object... values) {
    return String.format(Locale.ROOT, format, values);
  }
}
