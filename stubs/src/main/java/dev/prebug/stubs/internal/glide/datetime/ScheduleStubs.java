package dev.prebug.stubs.internal.glide.datetime;

import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.script.Call;
import dev.prebug.stubs.script.StubProvider;
import dev.prebug.stubs.script.Stubs;
import java.time.Duration;
import java.time.Instant;

/** GlideSchedule. */
public final class ScheduleStubs implements StubProvider {
  @Override
  public void register(Stubs stubs) {
    stubs
        .type("GlideSchedule", WorkingHours.class)
        .constructor(ScheduleStubs::create)
        .voidMethod("load", ScheduleStubs::load)
        .voidMethod("setTimeZone", (hours, call) -> hours.zone = hours.zoneNamed(call.string(0)))
        .method("getName", (hours, call) -> hours.name)
        .method("isValid", (hours, call) -> hours.isValid())
        .method("isInSchedule", (hours, call) -> hours.contains(time(call, 0)))
        .method(
            "duration",
            (hours, call) ->
                new GlideDuration(hours.between(time(call, 0), time(call, 1)).toMillis()))
        .method("add", ScheduleStubs::add)
        .method("whenNext", ScheduleStubs::whenNext);
  }

  private static WorkingHours create(Call call) {

    var hours = new WorkingHours(Platform.of(call));
    if (!call.isMissing(0)) {
      load(hours, call);
    }
    return hours;
  }

  private static void load(WorkingHours hours, Call call) {
    String zone = call.string(1, "");
    hours.load(call.string(0), zone.isEmpty() ? null : hours.zoneNamed(zone), call.string(2, ""));
  }

  private static GlideDateTime add(WorkingHours hours, Call call) {
    long millis = GlideDateTime.argument(call, 1).millis(call);
    Instant end = millis < 0 ? null : hours.after(time(call, 0), Duration.ofMillis(millis));
    if (end == null) {
      throw call.notModelled(
          "Adding a duration that is negative, or that the schedule does not have in ten years,",
          "Check its entries.");
    }
    return new GlideDateTime(end.toEpochMilli(), call.now().getZone());
  }

  private static long whenNext(WorkingHours hours, Call call) {
    if (!call.string(1, "").isEmpty() && !hours.zoneNamed(call.string(1)).equals(hours.zone)) {
      throw call.notModelled(
          "whenNext in another zone than the schedule's", "Give the zone to the constructor.");
    }
    Instant from = time(call, 0);
    Instant next = hours.after(from, Duration.ZERO);
    return next == null ? -1 : Duration.between(from, next).toMillis();
  }

  private static Instant time(Call call, int index) {
    return Instant.ofEpochMilli(GlideDateTime.argument(call, index).millis(call));
  }
}
