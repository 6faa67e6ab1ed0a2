package dev.prebug.stubs.internal.glide.logic;

import dev.prebug.stubs.internal.db.schema.TableSchema;
import dev.prebug.stubs.internal.glide.automation.EventQueue;
import dev.prebug.stubs.internal.glide.automation.RuleRunner;
import dev.prebug.stubs.internal.glide.automation.WriteEngine;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.internal.glide.platform.SystemProperties;
import dev.prebug.stubs.internal.glide.record.GlideRecord;
import dev.prebug.stubs.internal.glide.system.EmailStubs;
import dev.prebug.stubs.load.ExportRecord;
import dev.prebug.stubs.load.internal.UnrunLogic.OnUse;
import dev.prebug.stubs.script.ScriptSource;
import dev.prebug.stubs.script.StandIn;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sets off the loaded notifications, each of which leaves a row in sys_email. */
public final class Notifications implements WriteEngine {
  /** How long an e-mail may wait for the job that sends it. */
  private static final Duration OUTBOX_TIME = Duration.ofMinutes(1);

  private record Audience(String target, Set<String> recipients) {}

  private record Unsent(List<GlideRecord> parts, int weight, Instant time) {
    List<String> text() {
      return Stream.of("subject", "body")
          .map(field -> String.valueOf(parts.get(0).get(field)))
          .toList();
    }
  }

  private final Map<Audience, List<Unsent>> outbox = new HashMap<>();
  private final Platform platform;
  private final StandIns standIns;
  private final List<ExportRecord> onWrite = new ArrayList<>();

  private Notifications(Platform platform) {
    this.platform = platform;
    standIns = platform.service(StandIns.class);
  }

  public static void install(Platform platform) {
    var engine = new Notifications(platform);
    Map<String, List<ExportRecord>> byEvent = new LinkedHashMap<>();
    for (ExportRecord notification : platform.export().records("sysevent_email_action")) {
      String type = notification.get("generation_type");
      // Only a flow sends one that is "triggered".
      if (notification.flag("active") && !type.equals("triggered")) {
        engine.standIns.allow(notification.name(), notification.table());
        if (type.equals("engine") || notification.get("event_name").isEmpty()) {
          engine.onWrite.add(notification);
        } else {
          byEvent
              .computeIfAbsent(notification.get("event_name"), name -> new ArrayList<>())
              .add(notification);
        }
      }
    }
    byEvent.forEach(
        (name, all) ->
            platform
                .service(EventQueue.class)
                .onEvent(
                    name,
                    (event, row) ->
                        engine.send(
                            all, row == null ? null : GlideRecord.at(platform, row), event)));
    if (!engine.onWrite.isEmpty()) {
      platform.service(RuleRunner.class).addEngine(engine);
    }
  }

  @Override
  public boolean watches(TableSchema table) {
    // One on sys_email would set itself off without end.
    return !table.isA("sys_email")
        && onWrite.stream().anyMatch(notification -> table.isA(notification.get("collection")));
  }

  @Override
  public void after(GlideRecord current, String operation) {
    var event = new GlideRecord(platform, platform.db().table("sysevent"));
    event.set("user_id", platform.session().user.id());
    event.set("user_name", platform.userName());
    send(
        onWrite.stream()
            .filter(it -> current.table.isA(it.get("collection")) && it.flag("action_" + operation))
            .toList(),
        current,
        event);
  }

  private void send(
      List<ExportRecord> candidates, @Nullable GlideRecord current, GlideRecord event) {

    for (ExportRecord notification :
        candidates.stream().sorted(Comparator.comparingInt(it -> -weight(it))).toList()) {
      StandIn standIn = standIns.find(notification.name(), notification.table());
      if (standIns.isWaiver(standIn) || !isDue(notification, current, event)) {
        continue;
      }
      if (standIn != null) {
        standIns.runOnStored(standIn, notification.name(), current == null ? null : current.row());
        continue;
      }
      platform.assume(PlatformAssumptions.NOTIFICATION);
      platform.unapplied().reach(OnUse.NOTIFICATION);
      platform.unapplied().reach(OnUse.notification(notification.name()).moment());
      Set<String> recipients =
          new NotificationRecipients(platform, notification, event).of(current);
      if (recipients.isEmpty()) {
        platform.journal().note("The notification '" + notification.name() + "' has no recipient");
        continue;
      }

      var writer = new NotificationEmail(platform, notification, current, event);
      GlideRecord whole =
          platform.session().inZone(platform.systemZone(), () -> writer.to(recipients));
      List<GlideRecord> parts = split(whole);
      var unsent = new Unsent(parts, weight(notification), platform.now());
      var audience = new Audience(String.valueOf(whole.get("instance")), recipients);
      boolean goes = unsent.weight == 0 || outweighs(unsent, audience);
      for (GlideRecord email : parts) {
        new EmailStubs.Email(email).save(goes ? "send-ready" : "send-ignored");
      }
    }
  }

  /** Returns copies of an e-mail that share its recipients, if it has too many for one. */
  private List<GlideRecord> split(GlideRecord whole) {
    long most =
        Math.max(
            1,
            platform
                .service(SystemProperties.class)
                .number("glide.email.smtp.max_recipients", 100));
    List<String> all = addresses(whole, "recipients").toList();
    List<GlideRecord> parts = new ArrayList<>();
    for (long from = 0; from < all.size(); from += most) {
      var share = Set.copyOf(all.subList((int) from, (int) Math.min(all.size(), from + most)));
      var part = new GlideRecord(platform, whole.table);
      whole.table.columns().stream()
          .filter(column -> whole.get(column) != null)
          .forEach(column -> part.set(column, whole.get(column)));
      for (String field : List.of("recipients", "direct", "copied", "blind_copied")) {
        part.set(
            field,
            addresses(whole, field).filter(share::contains).collect(Collectors.joining(",")));
      }
      parts.add(part);
    }
    return parts;
  }

  private static Stream<String> addresses(GlideRecord email, String field) {
    return Stream.of(Objects.toString(email.get(field), "").split(",", -1));
  }

  /**
   * Of the waiting e-mails with a weight on one record, only the heaviest go, and each text once.
   */
  private boolean outweighs(Unsent next, Audience audience) {
    List<Unsent> rivals = outbox.computeIfAbsent(audience, key -> new ArrayList<>());
    rivals.removeIf(rival -> !rival.time.plus(OUTBOX_TIME).isAfter(next.time));
    for (Unsent rival : List.copyOf(rivals)) {
      if (rival.weight > next.weight
          || (rival.weight == next.weight && rival.text().equals(next.text()))) {
        return false;
      }
      if (rival.weight < next.weight) {
        for (GlideRecord email : rival.parts) {
          email.set("type", "send-ignored");
          email.update();
        }
        rivals.remove(rival);
      }
    }
    rivals.add(next);
    return true;
  }

  private boolean isDue(
      ExportRecord notification, @Nullable GlideRecord current, GlideRecord event) {
    if (current != null
        && !RowConditions.hold(
            notification.get("condition"),
            current,
            "the notification '" + notification.name() + "'")) {
      return false;
    }
    ScriptSource script = notification.script("advanced_condition");
    Map<String, @Nullable Object> variables = new LinkedHashMap<>();
    variables.put("current", current);
    variables.put("event", event);
    return script == null || platform.conditionHolds(script, notification.scope(), variables);
  }

  private static int weight(ExportRecord notification) {
    String weight = notification.get("weight").strip();
    return weight.matches("\\d{1,9}") ? Integer.parseInt(weight) : 0;
  }
}
