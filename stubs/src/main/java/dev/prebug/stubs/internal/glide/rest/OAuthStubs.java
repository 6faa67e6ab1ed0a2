package dev.prebug.stubs.internal.glide.rest;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.script.Call;
import dev.prebug.stubs.script.StubProvider;
import dev.prebug.stubs.script.StubType;
import dev.prebug.stubs.script.Stubs;
import dev.prebug.support.JsonText;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** GlideOAuthClient, with its requests, responses and tokens. */
public final class OAuthStubs implements StubProvider {
  private record TokenRequest(Map<String, String> parameters, Map<String, String> headers) {}

  private record TokenResponse(OAuthTokens.Grant grant, @Nullable Token token) {}

  private record Token(StoredRow access, @Nullable StoredRow refresh) {}

  @Override
  public void register(Stubs stubs) {
    stubs
        .type("sn_auth.GlideOAuthClient")
        .constructor(call -> new Object())
        .method("getToken", (self, call) -> stored(call))
        .method("requestToken", (self, call) -> request(call))
        .method("requestTokenByRequest", (self, call) -> request(call));
    // A global script needs no namespace.
    stubs
        .type("GlideOAuthClient")
        .extending("sn_auth.GlideOAuthClient")
        .constructor(call -> new Object())
        .globalOnly();
    stubs
        .type("GlideOAuthClientRequest")
        .extending("sn_auth.GlideOAuthClientRequest")
        .constructor(call -> blank())
        .globalOnly();
    StubType<TokenRequest> request =
        stubs
            .type("sn_auth.GlideOAuthClientRequest", TokenRequest.class)
            .constructor(call -> blank())
            .voidMethod(
                "setParameter", (it, call) -> it.parameters.put(call.string(0), call.string(1, "")))
            .method("getParameter", (it, call) -> it.parameters.get(call.string(0)))
            .voidMethod("setHeader", (it, call) -> it.headers.put(call.string(0), call.string(1)))
            .voidMethod("setHead", (it, call) -> it.headers.put(call.string(0), call.string(1)))
            .method("getHeader", (it, call) -> it.headers.get(call.string(0)))
            .method("getHeaders", (it, call) -> it.headers)
            .voidMethod(
                "setRequestor", (it, call) -> call.assume(PlatformAssumptions.OAUTH_REQUESTOR))
            .voidMethod(
                "setRequestorContext",
                (it, call) -> call.assume(PlatformAssumptions.OAUTH_REQUESTOR))
            .globalOnly("setHead");
    Map.of(
            "GrantType",
            "grant_type",
            "UserName",
            "username",
            "Password",
            "password",
            "Scope",
            "scope",
            "RefreshToken",
            OAuthTokens.REFRESH)
        .forEach(
            (name, parameter) ->
                request
                    .voidMethod(
                        "set" + name,
                        (it, call) ->
                            it.parameters.compute(
                                parameter, (key, old) -> call.isMissing(0) ? null : call.string(0)))
                    .method("get" + name, (it, call) -> it.parameters.get(parameter)));
    stubs
        .type("GlideOAuthClientResponse", TokenResponse.class)
        .method("getToken", (it, call) -> it.token)
        .method("getBody", (it, call) -> it.grant.response().body())
        .method("getResponseCode", (it, call) -> "" + it.grant.response().status())
        .method("getResponseParameters", (it, call) -> it.grant.parameters())
        .method(
            "getContentType",
            (it, call) -> it.grant.response().headers().first("Content-Type").orElse(null))
        .method(
            "getErrorMessage",
            (it, call) ->
                it.grant.isGranted()
                    ? null
                    : it.grant.parameters().getOrDefault("error", it.grant.response().body()));
    stubs
        .type("GlideOAuthToken", Token.class)
        .method("getAccessToken", (it, call) -> it.access.get("token_received"))
        .method("getAccessTokenSysID", (it, call) -> it.access.sysId())
        .method(
            "getRefreshToken",
            (it, call) -> it.refresh == null ? null : it.refresh.get("token_received"))
        .method(
            "getRefreshTokenSysID", (it, call) -> it.refresh == null ? null : it.refresh.sysId())
        .method("getScope", (it, call) -> it.access.get("scopes"))
        .method(
            "getExpiresIn",
            (it, call) -> Math.max(0, call.context(OAuthTokens.class).secondsLeft(it.access)));
  }

  private static TokenRequest blank() {
    return new TokenRequest(new LinkedHashMap<>(), new LinkedHashMap<>());
  }

  private static TokenRequest fromJson(Call call) {
    TokenRequest request = blank();
    JsonText.parse(call.string(1, "{}"))
        .orElseThrow(() -> call.error("requestToken takes its parameters as JSON text"))
        .properties()
        .forEach(member -> request.parameters.put(member.getKey(), member.getValue().asText()));
    return request;
  }

  private static TokenResponse request(Call call) {
    TokenRequest request =
        requireNonNullElseGet(call.state(1, TokenRequest.class), () -> fromJson(call));
    var tokens = call.context(OAuthTokens.class);
    Map<String, String> parameters = new LinkedHashMap<>(request.parameters);
    String profileId = parameters.remove("oauth_provider_profile");
    parameters
        .keySet()
        .removeIf(name -> name.startsWith("oauth_requestor") || name.equals("oauth_provider_id"));
    StoredRow entity = tokens.first("oauth_entity", "name", call.string(0, ""));
    StoredRow profile =
        profileId == null && entity != null
            ? tokens.profileOf(entity)
            : tokens.first("oauth_entity_profile", "sys_id", profileId);
    if (profile == null) {
      throw call.context(Connections.class)
          .missing("The OAuth provider", requireNonNullElse(profileId, call.string(0)), true);
    }
    OAuthTokens.Grant grant = tokens.request(profile, parameters, request.headers);
    return new TokenResponse(grant, grant.isGranted() ? token(tokens, profile) : null);
  }

  private static @Nullable Token stored(Call call) {
    var tokens = call.context(OAuthTokens.class);
    StoredRow profile = tokens.first("oauth_entity_profile", "sys_id", call.string(1));
    if (profile == null) {
      throw call.context(Connections.class).missing("The OAuth profile", call.string(1), true);
    }
    call.assume(PlatformAssumptions.OAUTH_REQUESTOR);
    return token(tokens, profile);
  }

  private static @Nullable Token token(OAuthTokens tokens, StoredRow profile) {
    StoredRow access = tokens.token(profile, OAuthTokens.ACCESS);
    return access == null ? null : new Token(access, tokens.token(profile, OAuthTokens.REFRESH));
  }
}
