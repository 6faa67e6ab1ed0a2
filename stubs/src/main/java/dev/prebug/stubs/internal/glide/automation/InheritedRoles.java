package dev.prebug.stubs.internal.glide.automation;

import dev.prebug.core.journal.ObservationKind;
import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.db.schema.TableSchema;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.record.GlideRecord;
import dev.prebug.stubs.internal.glide.record.JavaWrites;
import dev.prebug.stubs.internal.glide.record.RecordWriter;
import dev.prebug.stubs.script.ScriptLocation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps a row in sys_user_has_role for each role that a user has through a group or a role. */
public final class InheritedRoles implements WriteEngine {
  private static final String ELEVATED = "security_admin";
  private static final String USER_ROLES = "sys_user_has_role";

  private final Platform platform;

  private InheritedRoles(Platform platform) {
    this.platform = platform;
  }

  /** Follows the writes. An insert without business rules grants nothing, as on the platform. */
  public static void follow(Platform platform, RecordWriter writer) {
    var roles = new InheritedRoles(platform);
    platform.service(RuleRunner.class).addEngine(roles);
    writer.afterInsert(record -> roles.changed(record.row()));
    writer.onWrite(
        (before, after) -> {
          if (before != null) {
            roles.changed(before);
            if (after != null) {
              roles.changed(after);
            }
          }
        });
  }

  @Override
  public boolean watches(TableSchema table) {
    return table.isA("sys_user_grmember");
  }

  /** Only a person who has elevated their roles can pass on security_admin (KB0758037). */
  @Override
  public void before(GlideRecord member, String operation) {
    if (!operation.equals("insert")
        || reachable(rolesOfGroup(member.get("group")), this::contained).stream()
            .noneMatch(it -> linked("sys_user_role", "sys_id", it, "name").contains(ELEVATED))) {
      return;
    }
    ScriptLocation caller = platform.sandbox().location();
    if (member.isImported
        || (caller != null && !caller.script().equals(Platform.BACKGROUND_SCRIPT))) {
      member.isAborted = true;
      member.lastError =
          "A group with the role security_admin takes no member from a script or import";
      platform.observe(ObservationKind.WRITE_REFUSED, member.table.name(), member.lastError);
    }
  }

  private void changed(StoredRow row) {
    List<String> users =
        switch (row.table().name()) {
          case "sys_user_grmember" ->
              rolesOfGroup(row.get("group")).isEmpty() ? List.of() : valueOf(row, "user");
          case USER_ROLES -> "true".equals(row.get("inherited")) ? List.of() : valueOf(row, "user");
          case "sys_group_has_role" -> members(valueOf(row, "group"));
          case "sys_user_group" ->
              rolesOfGroup(row.get("parent")).isEmpty() ? List.of() : members(List.of(row.sysId()));
          case "sys_user_role_contains" -> linked(USER_ROLES, "role", row.get("role"), "user");
          default -> List.of();
        };
    users.forEach(this::refresh);
  }

  private void refresh(String user) {
    Set<String> wanted = new LinkedHashSet<>();
    for (String group : linked("sys_user_grmember", "user", user, "group")) {
      wanted.addAll(rolesOfGroup(group));
    }
    Map<String, StoredRow> inherited = new LinkedHashMap<>();
    for (StoredRow held : platform.rows(USER_ROLES, "user", user)) {
      if ("true".equals(held.get("inherited"))) {
        inherited.put(String.valueOf(held.get("role")), held);
      } else {
        wanted.addAll(contained(held.get("role")));
      }
    }
    for (String role : reachable(wanted, this::contained)) {
      if (inherited.remove(role) == null) {
        JavaWrites.fill(
                new GlideRecord(platform, platform.db().table(USER_ROLES)),
                Map.of("user", user, "role", role, "inherited", true))
            .insert();
      }
    }
    inherited.values().forEach(lost -> GlideRecord.at(platform, lost).delete());
  }

  /** Returns a group's own roles, and those that its ancestors pass on. */
  private List<String> rolesOfGroup(@Nullable String group) {
    List<String> roles = new ArrayList<>();
    List<String> start = Stream.ofNullable(group).toList();
    for (String owner : reachable(start, id -> linked("sys_user_group", "sys_id", id, "parent"))) {
      for (StoredRow grant : platform.rows("sys_group_has_role", "group", owner)) {
        if (owner.equals(group) || "true".equals(grant.get("inherits"))) {
          roles.addAll(valueOf(grant, "role"));
        }
      }
    }
    return roles;
  }

  private List<String> members(List<String> groups) {
    return reachable(groups, id -> linked("sys_user_group", "parent", id, "sys_id")).stream()
        .flatMap(group -> linked("sys_user_grmember", "group", group, "user").stream())
        .distinct()
        .toList();
  }

  private List<String> contained(@Nullable String role) {
    return linked("sys_user_role_contains", "role", role, "contains");
  }

  private static List<String> reachable(
      Collection<String> start, Function<String, List<String>> next) {
    Set<String> seen = new HashSet<>(start);
    List<String> found = new ArrayList<>(start);
    for (int i = 0; i < found.size(); i++) {
      next.apply(found.get(i)).stream().filter(seen::add).forEach(found::add);
    }
    return found;
  }

  private List<String> linked(String table, String by, @Nullable String value, String field) {
    return platform.rows(table, by, value).stream()
        .flatMap(row -> valueOf(row, field).stream())
        .toList();
  }

  private static List<String> valueOf(StoredRow row, String field) {
    return Stream.ofNullable(row.get(field)).toList();
  }
}
