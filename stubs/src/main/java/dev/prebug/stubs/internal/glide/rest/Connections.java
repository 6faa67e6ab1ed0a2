package dev.prebug.stubs.internal.glide.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.prebug.stubs.connection.Credential;
import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.ScriptEncodings;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Aliases, the connections and credentials behind them, and the header that a credential gives. */
public final class Connections {
  static final String BASIC = "basic_auth_credentials";
  static final String OAUTH = "oauth_2_0_credentials";
  static final String CREDENTIALS = "discovery_credentials";

  static final Pattern SYS_ID = Pattern.compile("[0-9a-f]{32}");

  private final Platform platform;

  public Connections(Platform platform) {
    this.platform = platform;
  }

  /** Gives an alias its one active connection. */
  public void addConnection(String alias, String url, @Nullable Credential credential) {
    URI address = URI.create(url);
    if (address.getScheme() == null || address.getHost() == null) {
      throw new IllegalArgumentException(
          "'" + url + "' is not a URL. Write it like https://hr.example.com");
    }
    String aliasId = aliasOrNew(alias, "connection");
    platform.rows("sys_connection", "connection_alias", aliasId).forEach(platform.db()::delete);
    platform.put(
        "http_connection",
        Map.of(
            "name",
            alias,
            "connection_alias",
            aliasId,
            "connection_url",
            url,
            "protocol",
            address.getScheme(),
            "host",
            address.getHost(),
            "port",
            address.getPort() < 0 ? "" : "" + address.getPort(),
            "base_path",
            address.getRawPath(),
            "credential",
            credential == null ? "" : store(platform.newSysId(), alias, "", credential)));
  }

  /** Stores a credential for an alias, or under the sys_id by which records and scripts know it. */
  public void addCredential(String key, Credential credential) {
    if (SYS_ID.matcher(key).matches() && alias(key) == null) {
      store(key, key, "", credential);
    } else {
      String aliasId = aliasOrNew(key, "credential");
      tagged(aliasId).forEach(platform.db()::delete);
      store(platform.newSysId(), key, aliasId, credential);
    }
  }

  /** The credential and its profile share a sys_id, so that either kind of reference finds it. */
  private String store(String sysId, String name, String alias, Credential credential) {
    Map<String, String> fields = new HashMap<>(Map.of("sys_id", sysId, "name", name, "tag", alias));
    if (credential.table().equals(OAUTH)) {
      fields.put(
          "oauth_entity_profile",
          platform.service(OAuthTokens.class).add(sysId, name, credential.fields()));
    } else {
      fields.putAll(credential.fields());
    }
    if (credential.table().equals(BASIC)) {
      platform.put(
          "sys_auth_profile_basic",
          Map.of(
              "sys_id",
              sysId,
              "username",
              requireNonNull(fields.get("user_name")),
              "password",
              requireNonNull(fields.get("password"))));
    }
    platform.rows(CREDENTIALS, "sys_id", sysId).forEach(platform.db()::delete);
    return platform.put(credential.table(), fields);
  }

  private @Nullable StoredRow alias(String key) {
    return Stream.of("sys_id", "id", "name")
        .flatMap(field -> platform.rows("sys_alias", field, key).stream())
        .findFirst()
        .orElse(null);
  }

  private @Nullable StoredRow usedAlias(String key) {
    StoredRow alias = alias(key);
    if (alias != null) {
      platform.unapplied().reach(alias);
    }
    return alias;
  }

  private String aliasOrNew(String key, String type) {
    StoredRow alias = alias(key);
    String sysId = SYS_ID.matcher(key).matches() ? key : "";
    return alias != null
        ? alias.sysId()
        : platform.put("sys_alias", Map.of("sys_id", sysId, "id", key, "name", key, "type", type));
  }

  /**
   * Returns the active connection of an alias, given by its sys_id, ID or name. No export holds
   * connections, so an alias that has none at all fails the test.
   */
  public @Nullable StoredRow connection(String key) {
    StoredRow alias = usedAlias(key);
    List<StoredRow> all =
        platform.rows("sys_connection", "connection_alias", alias == null ? key : alias.sysId());
    if (all.isEmpty()) {
      String name = alias == null ? key : alias.text("name");
      throw platform.notModelled(
          "A connection for the alias '" + name + "'",
          "Add it with sn.addConnection(\"%s\", \"https://...\", Credential.basic(user, password))."
              .formatted(name));
    }
    return active(all).findFirst().orElse(null);
  }

  /** Returns the credential that a connection names. */
  public @Nullable StoredRow credentialOf(StoredRow connection) {
    return active(platform.rows(CREDENTIALS, "sys_id", connection.get("credential")))
        .findFirst()
        .orElse(null);
  }

  /** Returns the first active credential of an alias. One that has none at all fails the test. */
  public @Nullable StoredRow credentialOfAlias(String key) {
    StoredRow alias = usedAlias(key);
    List<StoredRow> all = tagged(alias == null ? key : alias.sysId());
    if (all.isEmpty()) {
      throw missing("A credential for the alias", alias == null ? key : alias.text("name"), false);
    }
    return active(all).findFirst().orElse(null);
  }

  List<StoredRow> tagged(String alias) {
    StoredRow row = alias(alias);
    String sysId = row == null ? alias : row.sysId();
    return platform.db().rows(platform.db().table(CREDENTIALS)).stream()
        .filter(credential -> List.of(credential.text("tag").split(",", -1)).contains(sysId))
        .toList();
  }

  static Stream<StoredRow> active(List<StoredRow> rows) {
    return rows.stream().filter(row -> row.isTrue("active")).sorted(StoredRow.BY_ORDER);
  }

  /**
   * Returns the Authorization header of a basic or OAuth credential, and null for another kind.
   *
   * @throws NoAnswerException if no OAuth token can be had
   */
  public @Nullable String authorization(StoredRow credential) {
    if (credential.table().isA(OAUTH)) {
      return authorization(
          new RestMessage.Profile("oauth2", credential.text("oauth_entity_profile")));
    }
    return credential.table().isA(BASIC)
        ? basic(credential.text("user_name"), credential.text("password"))
        : null;
  }

  String authorization(RestMessage.Profile profile) {
    boolean isBasic = profile.type().equals("basic");
    if (!isBasic && !profile.type().equals("oauth2")) {
      throw platform.notModelled(
          "The authentication type '" + profile.type() + "'",
          "The platform knows basic and oauth2.");
    }
    StoredRow row =
        platform
            .rows(
                isBasic ? "sys_auth_profile_basic" : "oauth_entity_profile",
                "sys_id",
                profile.sysId())
            .stream()
            .findFirst()
            .orElseThrow(() -> missing("The authentication profile", profile.sysId(), !isBasic));
    return isBasic
        ? basic(row.text("username"), row.text("password"))
        : "Bearer " + platform.service(OAuthTokens.class).accessToken(row);
  }

  RuntimeException missing(String what, String key, boolean isOAuth) {
    return platform.notModelled(
        what + " '" + key + "'",
        "Add it with sn.addCredential(\"%s\", Credential.%s)."
            .formatted(
                key, isOAuth ? "oauth(tokenUrl, clientId, secret)" : "basic(user, password)"));
  }

  /** Returns the value of an Authorization header. */
  public static String basic(String user, String password) {
    return "Basic " + ScriptEncodings.base64((user + ":" + password).getBytes(UTF_8));
  }
}
