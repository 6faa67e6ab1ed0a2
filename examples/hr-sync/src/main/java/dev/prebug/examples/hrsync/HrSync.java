package dev.prebug.examples.hrsync;

import static dev.prebug.stubs.store.TableDefinition.table;

import dev.prebug.clock.Schedule;
import dev.prebug.clock.VirtualClock;
import dev.prebug.core.data.Dataset;
import dev.prebug.core.state.Row;
import dev.prebug.examples.hrsync.hr.HrService;
import dev.prebug.stubs.ServiceNow;
import dev.prebug.stubs.store.FieldType;
import dev.prebug.stubs.store.TableDefinition;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;

/** The whole integration: the HR service, and a ServiceNow instance that is connected to it. */
public final class HrSync implements AutoCloseable {
  /** When every story starts: a Monday morning in Oslo. */
  public static final ZonedDateTime START =
      ZonedDateTime.of(2026, 3, 2, 8, 0, 0, 0, ZoneId.of("Europe/Oslo"));

  /** How often ServiceNow asks for events. */
  public static final Duration POLL_INTERVAL = Duration.ofMinutes(15);

  /** The example's folder. The benchmarks run elsewhere, and say where it is. */
  static final Path HOME = Path.of(System.getProperty("hr-sync.home", ""));

  private static final String HR_API = "https://hr.example.com";
  private static final TableDefinition USER_FIELDS =
      table("sys_user")
          .fields("u_hr_id", "u_private_email", "u_division")
          .field("u_employment_start", FieldType.DATE)
          .field("u_employment_end", FieldType.DATE);

  private final VirtualClock clock;
  private final HrService hr;
  private final ServiceNow sn;

  /** Connects the two. ServiceNow has no users yet, and none of its jobs is scheduled. */
  public HrSync(VirtualClock clock, Dataset people, Scripts scripts) {
    this.clock = clock;
    hr = HrService.on(clock).load(people);
    sn = ServiceNow.builder().clock(clock).load(scripts.path()).declare(USER_FIELDS).build();
    sn.connect(HR_API, hr)
        .connect(hr.bus().address(), hr.bus())
        .property("hr.api.url", HR_API)
        .property("hr.bus.subscription", hr.events().subscription("servicenow").address())
        .property("hr.bus.key_name", HrService.KEY_NAME)
        .property("hr.bus.key", HrService.KEY);
  }

  /** Reads the 7,804 synthetic people. */
  public static Dataset everyone() {
    return Dataset.read(HOME.resolve("data/people.csv"));
  }

  /** Reads the first few people. Each one's manager is among them. */
  public static Dataset first(int count) {
    return everyone().withRows("people", row -> row.index() < count);
  }

  /** Runs the first full sync, and schedules ServiceNow's jobs as they will run in production. */
  public void goLive() {
    fullSync();
    sn.schedule("HrEventPoller", POLL_INTERVAL);
    sn.schedule("HrFullSync", Schedule.daily(LocalTime.of(2, 0)));
  }

  /** Runs the full sync now. */
  public void fullSync() {
    sn.run("HrFullSync");
  }

  /** Runs the event job now. */
  public void pollEvents() {
    sn.run("HrEventPoller");
  }

  /** Returns the user with a legacy id, who must exist. */
  public Row user(String personId) {
    return sn.find("sys_user", "employee_number", personId)
        .orElseThrow(() -> new AssertionError("ServiceNow has no user " + personId));
  }

  /** Returns the clock. */
  public VirtualClock clock() {
    return clock;
  }

  /** Returns the producer. */
  public HrService hr() {
    return hr;
  }

  /** Returns the consumer. */
  public ServiceNow sn() {
    return sn;
  }

  @Override
  public void close() {
    sn.close();
  }
}
