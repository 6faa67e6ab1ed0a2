package dev.prebug.stubs.internal.glide.system;

import static java.util.Objects.requireNonNullElse;

import dev.prebug.stubs.internal.db.query.Database;
import dev.prebug.stubs.internal.db.query.Query;
import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.glide.platform.JavaList;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.internal.glide.platform.PlatformUser;
import dev.prebug.stubs.internal.glide.platform.SessionFormats;
import dev.prebug.stubs.internal.glide.platform.UserSession;
import dev.prebug.stubs.internal.glide.record.GlideElement;
import dev.prebug.stubs.internal.glide.record.GlideRecord;
import dev.prebug.stubs.internal.js.Sandbox;
import dev.prebug.stubs.script.Call;
import dev.prebug.stubs.script.StubProvider;
import dev.prebug.stubs.script.StubType;
import dev.prebug.stubs.script.Stubs;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** GlideUser, GlideSession, GlideImpersonate and the user's part of {@code gs}. */
public final class UserStubs implements StubProvider {
  @Override
  public void register(Stubs stubs) {
    stubs
        .type("gs")
        .staticMethod("getUser", UserStubs::user)
        .staticMethod("getUserID", call -> user(call).id())
        .staticMethod("userID", call -> user(call).id())
        .staticMethod("getUserName", call -> user(call).name())
        .staticMethod("getUserDisplayName", call -> user(call).displayName())
        .staticMethod(
            "getUserNameByUserID",
            call -> find(call).map(PlatformUser::displayName).orElse(call.string(0, "")))
        .staticMethod("hasRole", call -> user(call).hasRole(call.string(0)))
        .staticMethod("hasRoleInGroup", UserStubs::hasRoleInGroup)
        .staticMethod("getInitials", call -> initials(user(call)))
        .staticMethod("getAvatar", call -> avatar(user(call), call))
        .staticMethod("getUrlOnStack", UserStubs::urlOnStack)
        .staticMethod("getSession", UserStubs::session)
        .staticMethod("getSessionID", call -> Platform.of(call).sessionId())
        .staticMethod("getSessionToken", call -> Platform.of(call).sessionId())
        .staticMethod("isInteractive", call -> session(call).isInteractive)
        .staticMethod("isLoggedIn", call -> !user(call).equals(PlatformUser.SYSTEM))
        .staticMethod("isMobile", call -> false)
        .staticMethod(
            "getImpersonatingUserName",
            call -> impersonator(call).map(PlatformUser::name).orElse(null))
        .staticMethod(
            "getImpersonatingUserDisplayName",
            call -> impersonator(call).map(PlatformUser::displayName).orElse(null))
        .staticMethod(
            "getPreference", call -> requireNonNullElse(preference(user(call), call), call.raw(1)))
        .globalOnly("getSessionToken");
    users(stubs.type("GlideUser", PlatformUser.class));
    sessions(stubs.type("GlideSession", UserSession.class));
    stubs.function("getMyGroups", call -> new JavaList(groups(user(call), call)));
    stubs
        .type("GlideImpersonate")
        .constructor(call -> new Object())
        .method("impersonate", (self, call) -> impersonate(call))
        .method(
            "canImpersonate",
            (self, call) ->
                user(call).hasRole("impersonator")
                    && find(call).isPresent()
                    && Platform.of(call).rows("sys_user", "sys_id", call.string(0)).stream()
                        .allMatch(row -> row.isTrue("active")))
        .method("isImpersonating", (self, call) -> impersonator(call).isPresent())
        .globalOnly();
  }

  private static void users(StubType<PlatformUser> type) {
    Map.of(
            "getFirstName", "first_name",
            "getLastName", "last_name",
            "getEmail", "email",
            "getCompanyID", "company",
            "getDepartmentID", "department",
            "getManagerID", "manager",
            "getLocation", "location",
            "getTitle", "title")
        .forEach((name, field) -> type.method(name, (user, call) -> user.field(field)));
    type.method("getID", (user, call) -> user.id())
        .method("getName", (user, call) -> user.name())
        .method("getDisplayName", (user, call) -> user.displayName())
        .method("getFullName", (user, call) -> user.displayName())
        .method("getLanguage", (user, call) -> user.language())
        .method("getInitials", (user, call) -> initials(user))
        .method("getDomainID", (user, call) -> null)
        .method("getDomainDisplayValue", (user, call) -> Sandbox.GLOBAL)
        .method("getTimeZoneLabel", UserStubs::zone)
        .method("getTimeZoneLabelLang", (user, call) -> zoneLabel(call))
        .method("getAvatar", UserStubs::avatar)
        .method("getTZ", UserStubs::zone)
        .method("getRoles", (user, call) -> user.roles())
        .method("getUserRoles", UserStubs::ownRoles)
        .method("hasRole", (user, call) -> user.hasRole(call.string(0)))
        .method("getMyGroups", (user, call) -> new JavaList(groups(user, call)))
        .method("isMemberOf", (user, call) -> isAmong(groups(user, call), call))
        .method("isExplicitMemberOf", (user, call) -> isAmong(ownGroups(user, call), call))
        .method("getUserByID", (user, call) -> find(call).orElse(null))
        .staticMethod("getUserByID", call -> find(call).orElse(null))
        .method("getRecord", UserStubs::record)
        .method("getPreference", UserStubs::preference)
        .scriptMethod(
            "setPreference", "function (name, value) { this.savePreference(name, value); }")
        .voidMethod(
            "savePreference",
            (user, call) ->
                call.context(UserPreferences.class).put(user, call.string(0), call.string(1)));
  }

  private static void sessions(StubType<UserSession> type) {
    type.method("isInteractive", (session, call) -> session.isInteractive)
        .method("isLoggedIn", (session, call) -> !session.user.equals(PlatformUser.SYSTEM))
        .method("isImpersonating", (session, call) -> session.impersonator != null)
        .method("impersonate", (session, call) -> impersonate(call))
        .method("getUser", (session, call) -> session.user)
        .method("getRoles", (session, call) -> String.join(",", session.user.roles()))
        .method("getLanguage", (session, call) -> session.user.language())
        .method("getSessionToken", (session, call) -> Platform.of(call).sessionId())
        .method("getCurrentApplicationId", (session, call) -> SystemStubs.applicationId(call))
        .method("getCurrentDomainID", (session, call) -> null)
        .method("getUrlOnStack", (session, call) -> urlOnStack(call))
        .method("getTimeZone", (session, call) -> call.now().getZone())
        .method("getTimeZoneName", (session, call) -> call.now().getZone().getId())
        .voidMethod(
            "setTimeZoneName",
            (session, call) ->
                session.setZone(
                    SessionFormats.zone(Platform.of(call), call.string(0), "the session")))
        .voidMethod("setWorkflow", (session, call) -> session.runsRules = call.bool(0))
        .method("getWorkflow", (session, call) -> session.runsRules)
        .voidMethod("setStrictQuery", (session, call) -> session.isStrictQuery = call.bool(0))
        .method("getProperty", (session, call) -> session.properties.get(call.string(0)))
        .voidMethod(
            "putProperty",
            (session, call) -> session.properties.put(call.string(0), call.string(1)))
        .voidMethod("clearProperty", (session, call) -> session.properties.remove(call.string(0)))
        .globalOnly("getProperty", "putProperty", "clearProperty", "setWorkflow", "getWorkflow")
        .method("getClientData", (session, call) -> session.clientData.get(call.string(0)))
        .voidMethod(
            "putClientData",
            (session, call) -> session.clientData.put(call.string(0), call.string(1)))
        .voidMethod("clearClientData", (session, call) -> session.clientData.remove(call.string(0)))
        .staticMethod("get", UserStubs::session);
  }

  private static String zone(PlatformUser user, Call call) {
    if (user.id().equals(user(call).id())) {
      return call.now().getZone().getId();
    }
    return user.field("time_zone").isEmpty()
        ? Platform.of(call).systemZone().getId()
        : user.field("time_zone");
  }

  /** Returns the roles that were granted to the user, without those of groups or other roles. */
  private static Collection<String> ownRoles(PlatformUser user, Call call) {
    if (user.row() == null) {
      return user.roles();
    }
    Database db = call.context(Database.class);
    var grants = new Query(db.table("sys_user_has_role"));
    grants.addEncoded("inherited=false^user=" + user.id());
    return db.select(grants).rows().stream()
        .map(row -> GlideRecord.at(Platform.of(call), row).displayValue("role.name"))
        .toList();
  }

  private static @Nullable String avatar(PlatformUser user, Call call) {
    call.assume(PlatformAssumptions.AVATAR);
    String image = user.field("avatar").isEmpty() ? user.field("photo") : user.field("avatar");
    return image.isEmpty() ? null : image + ".iix?t=small";
  }

  private static @Nullable String urlOnStack(Call call) {
    if (session(call).isInteractive) {
      throw call.notModelled(
          "The URL stack of a logged-in user", "No pages are opened here. Add it as a stub.");
    }
    return null;
  }

  private static String zoneLabel(Call call) {
    // Every language's id has two letters, and some have a region. Anything else gives English.
    if (call.string(0).matches("(?i)(?!en)[a-z]{2}([-_]\\w+)?")) {
      throw call.notModelled("A translation into " + call.string(0), "Labels are in English only.");
    }
    return call.now().getZone().getId();
  }

  private static UserSession session(Call call) {
    return Platform.of(call).session();
  }

  private static PlatformUser user(Call call) {
    return session(call).user;
  }

  private static Optional<PlatformUser> impersonator(Call call) {
    return Optional.ofNullable(session(call).impersonator);
  }

  private static Optional<PlatformUser> find(Call call) {
    return Optional.ofNullable(PlatformUser.find(Platform.of(call), call.string(0, "")));
  }

  private static @Nullable String preference(PlatformUser user, Call call) {
    return call.context(UserPreferences.class).get(user, call.string(0));
  }

  private static GlideRecord record(PlatformUser user, Call call) {
    StoredRow row = user.row();
    if (row == null) {
      throw call.notModelled(
          "The sys_user row of " + user.name(), "Insert a user and run the script with evalAs.");
    }
    return GlideRecord.at(Platform.of(call), row);
  }

  private static String impersonate(Call call) {
    UserSession session = session(call);
    PlatformUser before = session.user;
    PlatformUser original = requireNonNullElse(session.impersonator, before);
    session.user =
        find(call)
            .orElseThrow(
                () -> call.notModelled("The user " + call.string(0), "Insert it into sys_user."));
    session.impersonator = session.user.id().equals(original.id()) ? null : original;
    session.setZone(null);
    return before.id();
  }

  private static List<String> ownGroups(PlatformUser user, Call call) {
    return active(
        PlatformUser.linked(Platform.of(call), "sys_user_grmember", "user", user.id(), "group"),
        call);
  }

  private static List<String> active(List<String> groups, Call call) {
    return groups.stream()
        .filter(
            id ->
                Platform.of(call).rows("sys_user_group", "sys_id", id).stream()
                    .allMatch(row -> row.isTrue("active")))
        .toList();
  }

  /** Returns the user's groups and their parents, to which a member belongs too. */
  private static List<String> groups(PlatformUser user, Call call) {
    List<String> groups = new ArrayList<>(ownGroups(user, call));
    for (int i = 0; i < groups.size(); i++) {
      for (String parent :
          active(
              PlatformUser.linked(
                  Platform.of(call), "sys_user_group", "sys_id", groups.get(i), "parent"),
              call)) {
        if (!groups.contains(parent)) {
          groups.add(parent);
        }
      }
    }
    return groups;
  }

  private static boolean isAmong(List<String> groups, Call call) {
    String group = call.string(0, "");
    return groups.contains(group)
        || PlatformUser.linked(Platform.of(call), "sys_user_group", "name", group, "sys_id")
            .stream()
            .anyMatch(groups::contains);
  }

  private static String initials(PlatformUser user) {
    return Stream.of(user.displayName().split(" ", -1))
        .filter(word -> !word.isEmpty())
        .map(word -> word.substring(0, 1).toUpperCase(Locale.ROOT))
        .collect(Collectors.joining());
  }

  private static boolean hasRoleInGroup(Call call) {
    Platform platform = Platform.of(call);
    String group = requireNonNullElse(GlideElement.text(call, 1, platform), "");
    return ownGroups(user(call), call).contains(group)
        && PlatformUser.linked(platform, "sys_group_has_role", "group", group, "role").stream()
            .anyMatch(
                role ->
                    PlatformUser.linked(platform, "sys_user_role", "sys_id", role, "name")
                        .contains(call.string(0)));
  }
}
