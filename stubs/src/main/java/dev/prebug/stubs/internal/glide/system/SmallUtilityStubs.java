package dev.prebug.stubs.internal.glide.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prebug.stubs.internal.glide.datetime.GlideDateTime;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.load.internal.UnrunLogic.OnUse;
import dev.prebug.stubs.script.Call;
import dev.prebug.stubs.script.StubProvider;
import dev.prebug.stubs.script.Stubs;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;

/** GlideURI, DateTimeUtils and GlideLocale. */
public final class SmallUtilityStubs implements StubProvider {
  /** From 1601, where Windows counts from, to 1970. */
  private static final long FILETIME_OFFSET_MILLIS = 11_644_473_600_000L;

  private record Uri(Map<String, String> parameters) {
    String after(String path) {
      var query = new StringJoiner("&", path + "?", "").setEmptyValue(path);
      parameters.forEach(
          (name, value) ->
              query.add(URLEncoder.encode(name, UTF_8) + "=" + URLEncoder.encode(value, UTF_8)));
      return query.toString();
    }
  }

  private record Parameters(Map<String, String> byName) {}

  private record Separators() {}

  @Override
  public void register(Stubs stubs) {
    stubs
        .type("GlideURI", Uri.class)
        .constructor(SmallUtilityStubs::newUri)
        .method("get", (uri, call) -> uri.parameters.get(call.string(0)))
        .voidMethod("set", (uri, call) -> uri.parameters.put(call.string(0), call.string(1)))
        .voidMethod("setView", (uri, call) -> uri.parameters.put("sysparm_view", call.string(0)))
        .voidMethod("deleteParameter", (uri, call) -> uri.parameters.remove(call.string(0)))
        .voidMethod(
            "deleteMatchingParameter",
            (uri, call) ->
                uri.parameters.keySet().removeIf(name -> name.startsWith(call.string(0))))
        .method("toString", (uri, call) -> uri.after(call.string(0, "")))
        .method("getMap", (uri, call) -> new Parameters(uri.parameters))
        .globalOnly("setView", "deleteParameter", "deleteMatchingParameter", "getMap");
    stubs
        .type("GlideURIMap", Parameters.class)
        .method("get", (map, call) -> map.byName.get(call.string(0)));
    stubs
        .type("DateTimeUtils")
        .constructor(call -> new Object())
        .method("msToGlideDateTime", (self, call) -> at(call.integer(0), call))
        .method(
            "int8ToGlideDateTime",
            (self, call) -> at((long) (call.number(0) / 10_000) - FILETIME_OFFSET_MILLIS, call))
        .globalOnly();
    stubs
        .type("GlideLocale", Separators.class)
        .staticMethod(
            "get",
            call -> {
              Platform.of(call).unapplied().reach(OnUse.LOCALE);
              return new Separators();
            })
        .method("getDecimalSeparator", (locale, call) -> ".")
        .method("getGroupingSeparator", (locale, call) -> ",");
  }

  private static Uri newUri(Call call) {
    if (call.size() > 0) {
      throw call.notModelled("new GlideURI with an argument", "The platform documents none.");
    }
    return new Uri(new LinkedHashMap<>());
  }

  private static GlideDateTime at(long millis, Call call) {
    return new GlideDateTime(millis, call.now().getZone());
  }
}
