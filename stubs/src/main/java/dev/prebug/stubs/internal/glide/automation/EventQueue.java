package dev.prebug.stubs.internal.glide.automation;

import static java.util.Objects.requireNonNullElse;

import dev.prebug.core.journal.Observation;
import dev.prebug.core.journal.ObservationKind;
import dev.prebug.core.journal.Origin;
import dev.prebug.stubs.internal.db.query.Database;
import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.db.schema.StoredDates;
import dev.prebug.stubs.internal.glide.datetime.DateFormats;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformUser;
import dev.prebug.stubs.internal.glide.record.GlideRecord;
import dev.prebug.stubs.load.ExportRecord;
import dev.prebug.stubs.script.ScriptSource;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The event queue and the script actions that answer it. Events are handled as the clock moves. */
public final class EventQueue {
  /** A script that runs for each event of a name. */
  public record ScriptAction(
      String event,
      String scope,
      int order,
      @Nullable ScriptSource condition,
      ScriptSource script) {}

  private record Waiting(@Nullable Origin origin, long second, Runnable handling) {}

  private final Platform platform;
  private final Map<String, List<Waiting>> waiting = new TreeMap<>();

  /** The events that {@link #queue} is inserting. */
  private final List<GlideRecord> own = new ArrayList<>();

  private final List<ScriptAction> actions = new ArrayList<>();
  private final Map<String, List<BiConsumer<GlideRecord, @Nullable StoredRow>>> listeners =
      new HashMap<>();

  public EventQueue(Platform platform) {
    this.platform = platform;
    platform.journal().addObserver(this::unprocessed);
  }

  /** Adds a script action. */
  public void add(ScriptAction action) {
    actions.add(action);
    actions.sort(Comparator.comparingInt(ScriptAction::order));
  }

  /** Adds Java that gets each event of a name, and the row that it is about. */
  public void onEvent(String name, BiConsumer<GlideRecord, @Nullable StoredRow> listener) {
    listeners.computeIfAbsent(name, key -> new ArrayList<>()).add(listener);
  }

  public void queue(
      String name, @Nullable GlideRecord about, String parm1, String parm2, Instant due) {
    queue(newEvent(name, parm1, parm2), about, due);
  }

  /** Returns an event of the session's user that is not queued yet. */
  public GlideRecord newEvent(String name, String parm1, String parm2) {
    var event = new GlideRecord(platform, platform.db().table("sysevent"));
    event.set("name", name);
    event.set("parm1", parm1);
    event.set("parm2", parm2);
    event.set("state", "ready");

    event.set("user_id", platform.session().user.id());
    event.set("user_name", platform.userName());
    return event;
  }

  /** Queues an event. One in a named queue waits for whatever processes that queue. */
  public void queue(GlideRecord event, @Nullable GlideRecord about, Instant due) {
    event.set("process_on", DateFormats.utc(due.atZone(ZoneOffset.UTC)));
    StoredRow subject = about == null ? null : about.row();
    if (about != null) {
      event.set("table", about.rowClass().name());
      event.set("instance", about.sysId());
    }
    for (ExportRecord entry : platform.export().records("sysevent_register")) {
      if (event.get("queue") == null && entry.get("event_name").equals(event.get("name"))) {
        event.set("queue", entry.get("queue"));
      }
    }
    own.add(event);
    try {
      if (event.insert() != null) {
        schedule(event, subject, due);
      }
    } finally {
      own.remove(event);
    }
  }

  /** Tells whether an event is being stored by eventQueue or the like, and not by an insert. */
  public boolean isQueuing(GlideRecord event) {
    return own.contains(event);
  }

  /** The platform processes any row that is ready, also one that a script inserts itself. */
  public void inserted(GlideRecord event) {
    if (!event.table.name().equals("sysevent") || own.contains(event)) {
      return;
    }
    String state = event.get("state");
    if (state == null) {
      throw platform.notModelled(
          "An event that is inserted with no state",
          "Whether it is processed depends on the default of sysevent.state. Set the state, or declare that field's defaultValue.");
    }
    if (!state.equals("ready")) {
      return;
    }
    StoredRow row = event.row();
    LocalDateTime due = StoredDates.parse(row.text("process_on"));
    schedule(
        event,
        row.text("table").isEmpty()
            ? null
            : platform.db().get(platform.db().table(row.text("table")), row.text("instance")),
        due == null ? platform.now() : due.toInstant(ZoneOffset.UTC));
  }

  private void schedule(GlideRecord event, @Nullable StoredRow subject, Instant due) {
    String sysId = event.row().sysId();
    String queue = event.get("queue");
    if (queue == null || queue.equals("DEFAULT") || hasQueueRegistry()) {
      platform.runLater(due, PlatformUser.SYSTEM, () -> handle(sysId, subject));
    } else {
      waiting
          .computeIfAbsent(queue, name -> new ArrayList<>())
          .add(new Waiting(platform.origin(), due.getEpochSecond(), () -> handle(sysId, subject)));
    }
  }

  /** The platform processes the queues that are registered in sysevent_queue by itself. */
  private boolean hasQueueRegistry() {
    return platform.export().skipped().containsKey("sysevent_queue")
        || !platform.export().records("sysevent_queue").isEmpty();
  }

  /** Handles the oldest events that wait in a named queue, and any more of the same second. */
  public void process(String queue, long limit) {
    List<Waiting> all = requireNonNullElse(waiting.remove(queue), List.<Waiting>of());
    long last = all.stream().limit(limit).mapToLong(Waiting::second).max().orElse(Long.MIN_VALUE);
    all.stream()
        .filter(event -> event.second > last)
        .forEach(event -> waiting.computeIfAbsent(queue, name -> new ArrayList<>()).add(event));
    all.stream().filter(event -> event.second <= last).forEach(event -> event.handling.run());
  }

  private List<Observation> unprocessed() {
    return waiting.entrySet().stream()
        .map(
            queue ->
                new Observation(
                    ObservationKind.EVENT_NOT_PROCESSED,
                    queue.getKey(),
                    queue.getValue().get(0).origin,
                    queue.getValue().size(),
                    "no job has called GlideEventManager's process for this queue"))
        .toList();
  }

  private void handle(String sysId, @Nullable StoredRow subject) {
    Database db = platform.db();
    StoredRow row = db.get(db.table("sysevent"), sysId);
    if (row == null) {
      return;
    }
    GlideRecord event = GlideRecord.at(platform, row);
    String instance = row.get("instance");
    for (ScriptAction action : List.copyOf(actions)) {
      if (action.event.equals(row.get("name"))) {
        StoredRow latest =
            subject == null || instance == null ? null : db.get(subject.table(), instance);
        Map<String, @Nullable Object> variables = new LinkedHashMap<>();
        variables.put("event", event);
        variables.put(
            "current",
            subject == null ? null : GlideRecord.at(platform, requireNonNullElse(latest, subject)));
        if (action.condition == null
            || platform.conditionHolds(action.condition, action.scope, variables)) {
          platform.sandbox().run(action.script, action.scope, variables);
        }
      }
    }
    for (var listener : listeners.getOrDefault(row.get("name"), List.of())) {
      StoredRow latest =
          subject == null || instance == null ? null : db.get(subject.table(), instance);
      listener.accept(event, latest != null ? latest : subject);
    }
    event.set("state", "processed");
    event.update();
  }
}
