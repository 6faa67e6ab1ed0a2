package dev.prebug.examples.hrsync;

import static dev.prebug.core.CoreAssertions.assertThat;
import static dev.prebug.examples.hrsync.hr.HrCommand.hire;
import static org.assertj.core.api.Assertions.assertThat;

import dev.prebug.clock.VirtualClock;
import dev.prebug.core.data.Dataset;
import dev.prebug.core.http.Request;
import dev.prebug.core.journal.Entry;
import dev.prebug.core.state.Table;
import dev.prebug.examples.hrsync.hr.HrCommand.AddContract;
import dev.prebug.examples.hrsync.hr.HrCommand.AddPosition;
import dev.prebug.examples.hrsync.hr.HrCommand.ChangeManager;
import dev.prebug.examples.hrsync.hr.HrCommand.Promote;
import dev.prebug.examples.hrsync.hr.HrCommand.Terminate;
import dev.prebug.examples.hrsync.hr.HrService;
import java.time.LocalDate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The suite that a team would keep: one behaviour of the corrected scripts a test. */
class CorrectedScriptsTest {
  private static final Dataset PEOPLE = HrSync.first(3);
  private static final String ID = "0018575400";
  private static final LocalDate MONDAY = HrSync.START.toLocalDate();

  private final VirtualClock clock = VirtualClock.at(HrSync.START);
  private final HrSync sync = new HrSync(clock, PEOPLE, Scripts.CORRECTED);
  private final HrService hr = sync.hr();

  @AfterEach
  void close() {
    sync.close();
  }

  private Table usersOnDay(int day) {
    clock.advanceTo(HrSync.START.plusDays(day - 1));
    sync.pollEvents();
    return sync.sn().table("sys_user");
  }

  @Test
  void theFullSyncCreatesUsersAndLinksManagers() {
    sync.fullSync();
    var boss = hr.people().get(0);
    var report = hr.people().get(1);
    assertThat(sync.sn().table("sys_user"))
        .row("employee_number", report.personId())
        .has("user_name", report.personId())
        .has("first_name", report.firstName())
        .has("last_name", report.lastName())
        .has("email", report.workEmail())
        .has("u_private_email", report.privateEmail())
        .has("manager", sync.user(boss.personId()).id());
  }

  @Test
  void theDivisionIsANumberOnTheBusAndANameOverRest() {
    hr.apply(hire(ID));
    assertThat(hr.journal().entries(Entry.Message.class).get(0).body()).contains("\"Division\":1");
    assertThat(hr.answer(Request.of("GET", "/api/employees/" + ID)).body())
        .contains("\"division\":\"TEK\"");
    assertThat(usersOnDay(1)).row("employee_number", ID).has("u_division", "TEK");
  }

  @Test
  void aLeaverIsInTheDefaultViewForThirtyDays() {
    hr.apply(hire(ID).until(MONDAY));
    clock.advanceTo(HrSync.START.plusDays(30));
    assertThat(hr.answer(Request.of("GET", "/api/employees/" + ID)).status()).isEqualTo(200);
    clock.advanceTo(HrSync.START.plusDays(31));
    assertThat(hr.answer(Request.of("GET", "/api/employees/" + ID)).status()).isEqualTo(404);
    assertThat(usersOnDay(32))
        .row("employee_number", ID)
        .has("active", "false")
        .has("u_employment_start", "2026-03-02")
        .has("u_employment_end", "2026-03-02");
  }

  @Test
  void theTitleIsThatOfTheMainPositionAfterABackDatedPromotion() {
    hr.apply(hire(ID));
    hr.apply(new AddPosition(ID, "Safety representative", 20));
    hr.apply(new Promote(ID, "Architect", MONDAY.minusMonths(2)));
    assertThat(usersOnDay(1)).row("employee_number", ID).has("title", "Architect");
  }

  @Test
  void aConcurrentEmploymentKeepsTheUserActive() {
    hr.apply(hire(ID).until(MONDAY.plusDays(1)));
    hr.apply(new AddContract(ID, "Lecturer", MONDAY, null));
    assertThat(usersOnDay(3))
        .row("employee_number", ID)
        .has("active", "true")
        .has("title", "Lecturer");
  }

  @Test
  void aContractThatFollowsWithoutAGapCountsFromTheMorning() {
    hr.apply(hire(ID).until(MONDAY));
    hr.apply(new AddContract(ID, "Analyst", MONDAY.plusDays(1), null));
    assertThat(usersOnDay(2))
        .row("employee_number", ID)
        .has("active", "true")
        .has("title", "Analyst");
  }

  @Test
  void aRehireAfterAGapCanLogInAgain() {
    hr.apply(hire(ID));
    usersOnDay(1);
    hr.apply(new Terminate(ID, MONDAY));
    hr.apply(new AddContract(ID, "Analyst", MONDAY.plusDays(2), null));
    assertThat(usersOnDay(2))
        .row("employee_number", ID)
        .has("active", "false")
        .has("locked_out", "true");
    assertThat(usersOnDay(4))
        .row("employee_number", ID)
        .has("active", "true")
        .has("locked_out", "false");
  }

  @Test
  void aManagerIsFoundByHrId() {
    hr.apply(hire("1147203000").hrId("900160"));
    hr.apply(hire(ID));
    hr.apply(new ChangeManager(ID, "1147203000"));
    assertThat(usersOnDay(1))
        .row("employee_number", ID)
        .has("manager", sync.user("1147203000").id());
  }
}
