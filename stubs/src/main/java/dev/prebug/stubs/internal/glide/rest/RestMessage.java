package dev.prebug.stubs.internal.glide.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.prebug.core.http.Headers;
import dev.prebug.core.http.NoAnswerException;
import dev.prebug.core.http.Request;
import dev.prebug.core.journal.Entry.Log.Level;
import dev.prebug.core.journal.ObservationKind;
import dev.prebug.stubs.internal.glide.platform.HttpBodies;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.internal.glide.platform.SystemProperties;
import dev.prebug.stubs.internal.glide.record.TableAccess;
import dev.prebug.stubs.script.Call;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The state of a RESTMessageV2. */
final class RestMessage {
  /** A MID server waits no longer, whatever the instance allows (KB0659194). */
  private static final Duration MID_TIMEOUT = Duration.ofSeconds(175);

  private static final Pattern VARIABLE = Pattern.compile("\\$\\{([^${}]+)}");
  private static final Pattern ILLEGAL_IN_URL =
      Pattern.compile("[^A-Za-z0-9\\-._~:/?#@!$&'()*+,;=%]|%(?![0-9A-Fa-f]{2})");

  /** The platform encodes none of these in an endpoint, and refuses it (KB0817665). */
  private static final Pattern MUST_BE_ENCODED = Pattern.compile("[\\s\"<>\\\\^`{|}]|(?<!//)\\[");

  /** Where the answer's body is to be saved. */
  record Attachment(String table, String sysId, String fileName) {}

  /** An authentication profile, whose type is basic or oauth2. */
  record Profile(String type, String sysId) {}

  final Map<String, String> headers = new LinkedHashMap<>();
  final Map<String, String> variables = new HashMap<>();
  final Map<String, String> eccFields = new HashMap<>();
  final List<Map.Entry<String, String>> query = new ArrayList<>();
  @Nullable String endpoint;
  @Nullable String method;
  @Nullable String body;

  /** A body from an attachment or stream, which is sent as it is. */
  byte @Nullable [] content;

  @Nullable Attachment saveAs;
  @Nullable Profile profile;
  @Nullable String basicAuth;

  @Nullable String midEndpoint;
  boolean usesMidServer;
  boolean usesMutualAuth;
  @Nullable Duration timeout;
  @Nullable List<String> allowedRedirects;
  boolean substitutes = true;

  void setHeader(String name, String value) {
    headers.keySet().removeIf(name::equalsIgnoreCase);
    headers.put(name, value);
  }

  void setContent(byte[] bytes) {
    content = bytes;
    body = new String(bytes, UTF_8);
  }

  void setBasicAuth(String user, String password) {
    profile = null;
    basicAuth = Connections.basic(user, password);
  }

  String fill(String text, Platform platform) {
    if (!substitutes || !text.contains("${")) {
      return text;
    }
    return VARIABLE
        .matcher(text)
        .replaceAll(
            found -> {
              String value = variables.get(found.group(1));
              if (value == null) {
                platform.observe(
                    ObservationKind.REST_VARIABLE_HAS_NO_VALUE,
                    found.group(),
                    "it was sent as empty");
              }
              return Matcher.quoteReplacement(requireNonNullElse(value, ""));
            });
  }

  RestExchange execute(Call call, boolean isAsync) {
    Platform platform = Platform.of(call);
    if (endpoint == null || endpoint.isBlank() || method == null) {
      throw call.error(
          "The REST message needs an endpoint and an HTTP method, but has "
              + method
              + " "
              + endpoint);
    }
    boolean isCapped = usesMidServer && (timeout == null || timeout.compareTo(MID_TIMEOUT) > 0);
    var options =
        new RestExchange.Options(
            isCapped ? MID_TIMEOUT : timeout,
            allowedRedirects,
            saveAs,
            Map.copyOf(eccFields),
            isAsync || usesMidServer,
            usesMidServer);
    String verb = method.strip().toUpperCase(Locale.ROOT);
    if (!List.of("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD").contains(verb)) {
      throw call.notModelled("The HTTP method " + method, "The platform does not support it.");
    }
    String refusal = usesMidServer ? refusalOfMidServer(platform) : null;
    if (refusal != null) {
      platform.log(Level.ERROR, refusal);
      return RestExchange.notSent(platform, refusal, options);
    }
    String target = usesMidServer && midEndpoint != null ? midEndpoint : endpoint;
    String address = address(fill(target, platform).strip(), platform);
    Matcher special = MUST_BE_ENCODED.matcher(address);
    if (special.find()) {
      platform.assume(PlatformAssumptions.URL_SPACE);
      platform.observe(
          ObservationKind.WARNED_AGAINST,
          "endpoint",
          "'" + special.group() + "' is not encoded, so nothing was sent");
      String part = address.lastIndexOf('?', special.start()) < 0 ? "path" : "query";
      return RestExchange.notSent(
          platform, "Invalid uri '" + address + "': Invalid " + part, options);
    }
    String text = bodyFor(verb, platform);
    List<Headers.Header> lines = new ArrayList<>();
    headers.forEach((name, value) -> lines.add(new Headers.Header(name, fill(value, platform))));
    if (new Headers(lines).first("Content-Type").orElse("").startsWith("multipart/")) {
      platform.observe(
          ObservationKind.WARNED_AGAINST,
          "Content-Type",
          "only a REST step supports multipart requests");
    }
    try {
      addUnlessSet(lines, "Authorization", authorization(call));
    } catch (NoAnswerException noToken) {
      return RestExchange.notSent(platform, String.valueOf(noToken.getMessage()), options);
    }
    addUnlessSet(
        lines,
        "User-Agent",
        requireNonNullElse(
            call.context(SystemProperties.class).get("glide.http.user.agent"), "ServiceNow/1.0"));
    var request = new Request(method, uri(address, platform), new Headers(lines), text);
    RestExchange exchange = RestExchange.start(platform, request, options);
    if (usesMidServer && !isAsync) {
      exchange.answer(call);
    }
    return exchange;
  }

  private @Nullable String refusalOfMidServer(Platform platform) {
    return usesMutualAuth
        ? "Mutual authentication is not supported through MID Server"
        : TableAccess.refusalByRole(platform, "ecc_queue", "insert");
  }

  private String bodyFor(String verb, Platform platform) {
    if (body == null || body.isEmpty()) {
      return "";
    }
    if (List.of("POST", "PUT", "PATCH").contains(verb)) {
      return content != null ? HttpBodies.text(content, headers) : fill(body, platform);
    }
    platform.observe(
        ObservationKind.BODY_DROPPED, verb, "the platform sends none with this method");
    return "";
  }

  static void addUnlessSet(List<Headers.Header> lines, String name, @Nullable String value) {
    if (value != null && lines.stream().noneMatch(line -> line.name().equalsIgnoreCase(name))) {
      lines.add(new Headers.Header(name, value));
    }
  }

  private @Nullable String authorization(Call call) {
    if (profile == null) {
      return basicAuth;
    }
    if (usesMidServer && !profile.type.equals("basic")) {
      throw call.notModelled("OAuth through a MID Server", "The platform does not support it.");
    }
    return call.context(Connections.class).authorization(profile);
  }

  String address(String base, Platform platform) {
    var address = new StringBuilder(base);
    for (Map.Entry<String, String> parameter : query) {
      address
          .append(address.indexOf("?") < 0 ? '?' : '&')
          .append(encode(parameter.getKey()))
          .append('=')
          .append(encode(fill(parameter.getValue(), platform)));
    }
    return address.toString();
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  static URI uri(String address, Platform platform) {
    try {
      return new URI(address);
    } catch (URISyntaxException notAsItIs) {
      platform.assume(PlatformAssumptions.URL_CHARACTERS);
      try {
        return new URI(ILLEGAL_IN_URL.matcher(address).replaceAll(found -> encode(found.group())));
      } catch (URISyntaxException e) {
        throw platform.notModelled("The endpoint '" + address + "'", e.getReason() + ".");
      }
    }
  }
}
