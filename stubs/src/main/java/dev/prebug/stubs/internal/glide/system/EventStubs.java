package dev.prebug.stubs.internal.glide.system;

import dev.prebug.stubs.internal.glide.automation.EventQueue;
import dev.prebug.stubs.internal.glide.datetime.GlideDateTime;
import dev.prebug.stubs.internal.glide.platform.AccessRestrictions;
import dev.prebug.stubs.internal.glide.record.GlideRecord;
import dev.prebug.stubs.script.Call;
import dev.prebug.stubs.script.StubProvider;
import dev.prebug.stubs.script.Stubs;
import java.time.Instant;

/** The ways to queue an event, and to process a named queue. */
public final class EventStubs implements StubProvider {
  private record Unsent(GlideRecord row) {}

  private record Manager(String queue) {}

  @Override
  public void register(Stubs stubs) {
    stubs
        .type("gs")
        .staticVoidMethod(
            "eventQueue",
            call -> {
              GlideRecord event = event(call);
              event.set("queue", call.string(4, ""));
              queue(event, call);
            })
        .staticVoidMethod("eventQueueScheduled", EventStubs::queueScheduled);
    stubs
        .type("GlideEvent", Unsent.class)
        .constructor(call -> new Unsent(event(call)))
        .voidMethod(
            "insert",
            (event, call) ->
                call.context(EventQueue.class).queue(event.row, null, call.now().toInstant()))
        .globalOnly();
    stubs
        .type("GlideEventManager", Manager.class)
        .constructor(call -> new Manager(call.string(0, "")))
        .voidMethod(
            "process",
            (manager, call) ->
                call.context(EventQueue.class)
                    .process(
                        manager.queue,
                        call.isMissing(0) ? Long.MAX_VALUE : Math.max(0, call.integer(0))))
        .globalOnly();
  }

  /** The second argument is a record or its sys_id. */
  private static GlideRecord event(Call call) {
    call.context(AccessRestrictions.class)
        .requireApproved(AccessRestrictions.EVENT, call.string(0), call.scope());
    GlideRecord event =
        call.context(EventQueue.class)
            .newEvent(call.string(0), call.string(2, ""), call.string(3, ""));
    if (call.state(1, GlideRecord.class) == null) {
      event.set("instance", call.string(1, ""));
    }
    return event;
  }

  private static void queue(GlideRecord event, Call call) {
    call.context(EventQueue.class)
        .queue(event, call.state(1, GlideRecord.class), call.now().toInstant());
  }

  private static void queueScheduled(Call call) {
    GlideRecord event = event(call);
    GlideRecord about = call.state(1, GlideRecord.class);
    if (about != null && call.isMissing(2)) {
      event.set("parm1", about.platform.db().displayValue(about.row()));
    }
    Instant due =
        call.string(4, "").isEmpty()
            ? call.now().toInstant()
            : Instant.ofEpochMilli(GlideDateTime.argument(call, 4).millis(call));
    call.context(EventQueue.class).queue(event, about, due);
  }
}
