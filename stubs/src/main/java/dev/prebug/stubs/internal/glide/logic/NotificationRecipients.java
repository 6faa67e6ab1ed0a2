package dev.prebug.stubs.internal.glide.logic;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.prebug.core.journal.ObservationKind;
import dev.prebug.stubs.internal.db.query.Database;
import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.db.schema.StoredDates;
import dev.prebug.stubs.internal.db.schema.TableSchema;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.record.GlideElement;
import dev.prebug.stubs.internal.glide.record.GlideRecord;
import dev.prebug.stubs.load.ExportRecord;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the addresses that a notification goes to. */
final class NotificationRecipients {
  private static final Pattern ADDRESS = Pattern.compile("([^<]*<)?[^@\\s]+@[^@\\s]+");

  private final Platform platform;
  private final ExportRecord notification;
  private final GlideRecord event;
  private final Set<String> addresses = new LinkedHashSet<>();

  NotificationRecipients(Platform platform, ExportRecord notification, GlideRecord event) {
    this.platform = platform;
    this.notification = notification;
    this.event = event;
  }

  Set<String> of(@Nullable GlideRecord current) {
    addAll(notification.get("recipient_users"));
    addAll(notification.get("recipient_groups"));
    for (String field : notification.get("recipient_fields").split(",", -1)) {
      GlideElement element =
          current == null || field.isBlank() ? null : current.element(field.strip());
      addAll(element == null ? null : element.value());
    }
    for (String parameter : List.of("1", "2")) {
      if (notification.flag("event_parm_" + parameter)) {
        addAll(event.get("parm" + parameter));
      }
    }
    return addresses;
  }

  /** Adds a list of addresses, users and groups. */
  private void addAll(@Nullable String list) {
    Database db = platform.db();
    for (String item : requireNonNullElse(list, "").strip().split("\\s*,\\s*", -1)) {
      if (item.contains("@")) {
        addAddress(item);
      } else {
        addUser(db.get(db.table("sys_user"), item));
        addGroup(db.get(db.table("sys_user_group"), item));
      }
    }
  }

  /** Adds a user and, while their time lasts, the user's delegates (KB0793983). */
  private void addUser(@Nullable StoredRow user) {
    addOwnAddress(user);
    if (user == null || !user.isTrue("active") || notification.flag("exclude_delegates")) {
      return;
    }
    String now = StoredDates.format(platform.now());
    for (StoredRow row : platform.rows("sys_user_delegate", "user", user.sysId())) {
      if (row.isTrue("notifications")
          && row.text("starts").compareTo(now) <= 0
          && requireNonNullElse(row.get("ends"), now).compareTo(now) >= 0) {
        addOwnAddress(platform.db().get(platform.db().table("sys_user"), row.text("delegate")));
      }
    }
  }

  private void addOwnAddress(@Nullable StoredRow user) {
    if (user == null
        || "false".equals(user.get("active"))
        || (hasOptedOut(user) && !notification.flag("force_delivery"))) {
      return;
    }
    boolean isLeftOut =
        user.sysId().equals(event.get("user_id"))
            && notification.fields().containsKey("send_self")
            && !notification.flag("send_self");
    String address = user.get("email");
    if (address != null && !isLeftOut) {
      addAddress(address);
    }
  }

  /** Notifications are off for the user, or for the user's primary device (KB0758267). */
  private boolean hasOptedOut(StoredRow user) {
    return "1".equals(user.get("notification"))
        || platform.rows("cmn_notif_device", "user", user.sysId()).stream()
            .anyMatch(
                it -> "true".equals(it.get("primary_email")) && "false".equals(it.get("active")));
  }

  private void addGroup(@Nullable StoredRow group) {
    if (group == null || "false".equals(group.get("active"))) {
      return;
    }
    String address = group.get("email");
    if (address != null) {
      addAddress(address);
    }
    if (address == null || "true".equals(group.get("include_members"))) {
      Database db = platform.db();
      TableSchema members = db.table("sys_user_grmember");
      for (StoredRow member :
          db.rows(members, requireNonNull(members.column("group")), group.sysId())) {
        addUser(db.referenced(member, requireNonNull(members.column("user"))));
      }
    }
  }

  private void addAddress(String address) {
    if (ADDRESS.matcher(address.strip()).matches()) {
      addresses.add(address);
    } else {
      platform.observe(
          ObservationKind.WARNED_AGAINST,
          notification.name(),
          "'" + address + "' is no e-mail address, and is left out (KB0528671)");
    }
  }
}
