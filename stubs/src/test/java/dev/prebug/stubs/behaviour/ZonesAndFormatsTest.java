package dev.prebug.stubs.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prebug.stubs.InstanceFixture;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The pages on time zones and date formats, and KB1695746. It is 10:00 UTC on 1 July. */
class ZonesAndFormatsTest extends InstanceFixture {
  @TempDir Path folder;

  private static String job(String fields) {
    return "<name>Job</name>" + fields + "<script>gs.info(gs.nowDateTime())</script>";
  }

  @Test
  void aUserReadsAndWritesDatesInTheirOwnZoneAndFormat() {
    user(
        "ann", "time_zone", "US/Eastern", "date_format", "dd/MM/yyyy", "time_format", "hh:mm:ss a");
    assertThat(
            sn.evalAs(
                "ann",
                "var t = new GlideRecord('incident'); t.due_date.setDisplayValue('03/04/2026 02:00:00 PM'); [gs.nowDateTime(), t.due_date, t.due_date.getDisplayValue()]"))
        .isEqualTo("01/07/2026 06:00:00 AM,2026-04-03 18:00:00,03/04/2026 02:00:00 PM");
    expect("gs.nowDateTime() + ' ' + new Date().getHours()", "2026-07-01 12:00:00 12");
  }

  @Test
  void aJobHasItsOwnZoneOrElseItsUsers() {
    String runAs =
        "<run_type>on_demand</run_type><run_as>000000000000000000000000000000bb</run_as>";
    for (String own : List.of("", "<run_as_tz>Asia/Tokyo</run_as_tz>")) {
      load(folder, "sysauto_script", job(runAs + own));
      assertThatThrownBy(() -> sn.run("Job")).hasMessageContaining("whom the job 'Job' runs as");
      user("ann", "sys_id", "000000000000000000000000000000bb", "time_zone", "US/Eastern");
      sn.run("Job");
    }
    assertThat(log()).containsExactly("2026-07-01 06:00:00", "2026-07-01 19:00:00");
  }

  @Test
  void aFloatingJobRunsAtTheEnteredTimeInTheInstancesZone() {
    load(
        folder,
        "sysauto_script",
        job(
            "<run_type>daily</run_type><time_zone>floating</time_zone><entered_time>1970-01-01 22:15:00</entered_time><run_time>1970-01-01 06:15:00</run_time>"),
        "sys_properties",
        "<name>glide.sys.default.tz</name><value>Asia/Tokyo</value>");
    clock.advance(Duration.ofDays(1));
    assertThat(log()).containsExactly("2026-07-01 22:15:00");
  }

  @Test
  void aPropertyOfThePlatformIsRefusedOnlyWhereItMatters() {
    load(folder, "sys_properties", "<name>glide.db.loguser</name><value>true</value>");
    sn.property("hr.url", "x").property("glide.system.locale", "nb.NO");

    assertThat(failure("GlideLocale.get()")).hasMessageContaining("glide.system.locale=nb.NO");
  }

  @Test
  void aZoneThatDoesNotExistFailsByName() {
    user("ann", "time_zone", "Mars/Olympus");
    assertThatThrownBy(() -> sn.evalAs("ann", "gs.nowDateTime()"))
        .hasMessageContaining("'Mars/Olympus' of the user ann");
  }
}
