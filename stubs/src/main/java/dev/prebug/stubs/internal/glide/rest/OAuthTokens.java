package dev.prebug.stubs.internal.glide.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.prebug.core.http.NoAnswerException;
import dev.prebug.core.http.Request;
import dev.prebug.core.http.Response;
import dev.prebug.core.journal.ObservationKind;
import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.db.schema.StoredDates;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.internal.glide.platform.SystemProperties;
import dev.prebug.support.JsonText;
import java.net.URLEncoder;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gets OAuth tokens from a provider, and keeps them in oauth_credential until they expire. */
public final class OAuthTokens {
  static final String ACCESS = "access_token";
  static final String REFRESH = "refresh_token";

  private static final String PROFILE = "oauth_entity_profile";

  /** What a provider answered, with the members of its JSON. */
  record Grant(Response response, Map<String, String> parameters) {
    boolean isGranted() {
      return response.status() / 100 == 2 && parameters.containsKey(ACCESS);
    }
  }

  private final Platform platform;

  public OAuthTokens(Platform platform) {
    this.platform = platform;
  }

  /** Stores a provider and its profile, over the loaded ones if the sys_id or name is theirs. */
  String add(String sysId, String name, Map<String, String> settings) {
    StoredRow profile = first(PROFILE, "sys_id", sysId);
    StoredRow entity =
        profile != null
            ? first("oauth_entity", "sys_id", profile.get("oauth_entity"))
            : first("oauth_entity", "name", name);
    profile = profile == null && entity != null ? profileOf(entity) : profile;
    Map<String, String> fields = new HashMap<>(settings);
    String scope = fields.remove("scope");
    String refreshToken = fields.remove(REFRESH);
    fields.putAll(entity == null ? Map.of("name", name) : Map.of("sys_id", entity.sysId()));
    String entityId = platform.put("oauth_entity", fields);
    String profileId =
        platform.put(
            PROFILE,
            Map.of(
                "sys_id",
                profile == null ? sysId : profile.sysId(),
                "oauth_entity",
                entityId,
                "default",
                "true",
                "grant_type",
                refreshToken == null ? "client_credentials" : "authorization_code"));
    if (scope != null) {
      platform.put(
          "oauth_entity_profile_scope",
          Map.of(
              PROFILE,
              profileId,
              "oauth_entity_scope",
              platform.put(
                  "oauth_entity_scope",
                  Map.of("oauth_entity", entityId, "oauth_entity_scope", scope))));
    }
    StoredRow stored = requireNonNull(first(PROFILE, "sys_id", profileId));
    tokens(stored).forEach(platform.db()::delete);
    if (refreshToken != null) {
      keep(stored, REFRESH, refreshToken, Map.of());
    }
    return profileId;
  }

  /** Returns a provider's default profile. */
  @Nullable StoredRow profileOf(StoredRow entity) {
    return platform.rows(PROFILE, "oauth_entity", entity.sysId()).stream()
        .min(Comparator.comparing(row -> !row.isTrue("default")))
        .orElse(null);
  }

  /** Returns a token that has not expired, and asks the provider if there is none. */
  String accessToken(StoredRow profile) {
    platform.assume(PlatformAssumptions.OAUTH_RENEWAL);
    if (!platform.session().user.isAdmin()) {
      platform.observe(
          ObservationKind.WARNED_AGAINST,
          "oauth_credential",
          "only an administrator may read a token that another user fetched (KB0783632)");
    }
    StoredRow access = token(profile, ACCESS);
    // A token counts as expired in its last minute (KB0783635).
    long margin =
        platform
            .service(SystemProperties.class)
            .number("glide.rest.outbound.oauth_token_expired_threshold", 60);
    if (access != null && secondsLeft(access) > margin) {
      return access.text("token_received");
    }
    StoredRow refresh = token(profile, REFRESH);
    boolean needsNoUser = profile.text("grant_type").equals("client_credentials");
    if (refresh == null && !needsNoUser) {
      throw platform.notModelled(
          "The first token of the OAuth profile "
              + profile.sysId()
              + ", which an administrator fetches by hand,",
          "Add it with sn.addCredential(\"%s\", Credential.oauth(tokenUrl, clientId, secret).refreshToken(token))."
              .formatted(profile.sysId()));
    }
    Grant grant = null;
    if (refresh != null && secondsLeft(refresh) > 0) {
      grant =
          request(
              profile,
              Map.of("grant_type", REFRESH, REFRESH, refresh.text("token_received")),
              Map.of());
    }
    if (needsNoUser && (grant == null || !grant.isGranted())) {
      grant = request(profile, Map.of(), Map.of());
    }
    if (grant == null || !grant.isGranted()) {
      throw new NoAnswerException(
          "User Not Authenticated. OAuth token is not present or has expired");
    }
    return requireNonNull(grant.parameters.get(ACCESS));
  }

  /** Posts a token request as RFC 6749 describes it, and keeps what is granted. */
  Grant request(StoredRow profile, Map<String, String> parameters, Map<String, String> headers) {
    StoredRow entity = entityOf(profile);
    List.of(profile, entity).forEach(platform.unapplied()::reach);
    Map<String, String> form =
        new LinkedHashMap<>(
            Map.of(
                "grant_type",
                requireNonNullElse(profile.get("grant_type"), entity.text("default_grant_type"))));
    String scope =
        platform.rows("oauth_entity_profile_scope", PROFILE, profile.sysId()).stream()
            .flatMap(
                link ->
                    platform
                        .rows("oauth_entity_scope", "sys_id", link.get("oauth_entity_scope"))
                        .stream())
            .map(row -> row.text("oauth_entity_scope"))
            .collect(Collectors.joining(" "));
    if (!scope.isEmpty()) {
      form.put("scope", scope);
    }
    form.putAll(new TreeMap<>(parameters));
    Request request =
        Request.of("POST", entity.text("token_url").strip())
            .withHeader("Content-Type", "application/x-www-form-urlencoded");
    for (Map.Entry<String, String> header : headers.entrySet()) {
      request = request.withHeader(header.getKey(), header.getValue());
    }
    if (entity.text("send_client_credentials_as").startsWith("basic")) {
      request =
          request.withHeader(
              "Authorization",
              Connections.basic(entity.text("client_id"), entity.text("client_secret")));
    } else {
      form.putIfAbsent("client_id", entity.text("client_id"));
      form.putIfAbsent("client_secret", entity.text("client_secret"));
    }
    var body = new StringJoiner("&");
    form.forEach(
        (name, value) ->
            body.add(URLEncoder.encode(name, UTF_8) + "=" + URLEncoder.encode(value, UTF_8)));
    Grant grant = send(request.withBody(body.toString()));
    for (String type : List.of(ACCESS, REFRESH)) {
      String token = grant.parameters.get(type);
      if (grant.isGranted() && token != null) {
        keep(profile, type, token, grant.parameters);
      }
    }
    return grant;
  }

  private StoredRow entityOf(StoredRow profile) {
    StoredRow entity = first("oauth_entity", "sys_id", profile.get("oauth_entity"));
    if (entity == null) {
      throw platform
          .service(Connections.class)
          .missing("The provider of the OAuth profile", profile.sysId(), true);
    }
    StoredRow script = first("sys_script_include", "sys_id", entity.get("oauth_api_script"));
    if (script != null) {
      throw platform.notModelled(
          "The OAuth API script " + script.text("name"),
          "To do without it, empty oauth_api_script with sn.update.");
    }
    return entity;
  }

  private Grant send(Request request) {
    try {
      Response response = platform.service(OutboundRouter.class).send(request);
      Map<String, String> members = new LinkedHashMap<>();
      JsonText.parse(response.body())
          .ifPresent(
              json ->
                  json.properties().stream()
                      .filter(member -> !member.getValue().isNull())
                      .forEach(member -> members.put(member.getKey(), member.getValue().asText())));
      return new Grant(response, members);
    } catch (NoAnswerException e) {
      return new Grant(Response.of(0), Map.of("error", String.valueOf(e.getMessage())));
    }
  }

  private void keep(StoredRow profile, String type, String token, Map<String, String> grant) {
    String given = type.equals(ACCESS) ? grant.getOrDefault("expires_in", "") : "";
    String seconds =
        given.matches("\\d{1,9}")
            ? given
            : requireNonNullElse(entityOf(profile).get(type + "_lifespan"), "0");
    StoredRow requestor = first("oauth_requestor_profile", PROFILE, profile.sysId());
    StoredRow old = token(profile, type);
    platform.put(
        "oauth_credential",
        Map.of(
            "sys_id",
            old == null ? "" : old.sysId(),
            "type",
            type,
            "token_received",
            token,
            "peer",
            profile.text("oauth_entity"),
            "scopes",
            grant.getOrDefault("scope", ""),
            "expires",
            StoredDates.format(platform.now().plusSeconds(Long.parseLong(seconds))),
            "oauth_requestor_profile",
            requestor != null
                ? requestor.sysId()
                : platform.put("oauth_requestor_profile", Map.of(PROFILE, profile.sysId()))));
  }

  private Stream<StoredRow> tokens(StoredRow profile) {
    return platform.rows("oauth_requestor_profile", PROFILE, profile.sysId()).stream()
        .flatMap(
            requestor ->
                platform
                    .rows("oauth_credential", "oauth_requestor_profile", requestor.sysId())
                    .stream());
  }

  @Nullable StoredRow token(StoredRow profile, String type) {
    return tokens(profile).filter(row -> type.equals(row.get("type"))).findFirst().orElse(null);
  }

  long secondsLeft(StoredRow token) {
    LocalDateTime expiry = StoredDates.parse(token.text("expires"));
    return expiry == null
        ? 0
        : expiry.toEpochSecond(ZoneOffset.UTC) - platform.now().getEpochSecond();
  }

  @Nullable StoredRow first(String table, String field, @Nullable String value) {
    return platform.rows(table, field, value).stream().findFirst().orElse(null);
  }
}
