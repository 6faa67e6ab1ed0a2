package dev.prebug.stubs.internal.glide.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.internal.glide.platform.ScriptEncodings;
import dev.prebug.stubs.internal.js.Sandbox;
import dev.prebug.stubs.script.Call;
import dev.prebug.stubs.script.StubProvider;
import dev.prebug.stubs.script.StubType;
import dev.prebug.stubs.script.Stubs;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Base64, URL and HTML encoding, digests and seeded "secure" randomness. */
public final class EncodingStubs implements StubProvider {
  private static final String LETTERS =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

  @Override
  public void register(Stubs stubs) {
    for (String name : List.of("gs", "GlideStringUtil")) {
      stubs
          .type(name)
          .staticMethod(
              "base64Encode",
              call ->
                  call.isMissing(0) ? null : ScriptEncodings.base64(ScriptEncodings.bytes(call, 0)))
          .staticMethod(
              "base64Decode",
              call ->
                  call.isMissing(0) ? null : new String(ScriptEncodings.decode(call, 0), UTF_8));
    }
    stubs
        .type("gs")
        .staticMethod("urlEncode", EncodingStubs::urlEncode)
        .staticMethod("urlDecode", EncodingStubs::urlDecode);
    stubs.type("byte[]", byte[].class).property("length", (bytes, call) -> bytes.length);
    strings(stubs.type("GlideStringUtil"));
    digests(stubs.type("GlideDigest").constructor(call -> new Object()));
    stubs
        .type("GlideSecureRandomUtil")
        .staticMethod("getSecureRandomInt", call -> random(call).nextInt())
        .staticMethod("getSecureRandomLong", call -> random(call).nextLong())
        .staticMethod("getSecureRandomIntBound", EncodingStubs::randomBelow)
        .staticMethod("getSecureRandomString", EncodingStubs::randomString);
  }

  private static void strings(StubType<Object> util) {
    Map<String, UnaryOperator<String>> changes =
        Map.ofEntries(
            Map.entry("dotToUnderBar", text -> text.replace('.', '_')),
            Map.entry("escapeAllQuotes", text -> text.replaceAll("['\"]", "")),
            Map.entry("escapeHTML", ScriptEncodings::escapeMarkup),
            Map.entry("getHTMLValue", ScriptEncodings::escapeMarkup),
            Map.entry("unEscapeHTML", ScriptEncodings::unescapeMarkup),
            Map.entry("unescapeHTML", ScriptEncodings::unescapeMarkup),
            Map.entry("escapeQueryTermSeparator", text -> text.replace("^", "^^")),
            Map.entry("escapeNonPrintable", EncodingStubs::escapeNonPrintable),
            Map.entry("escapeTicks", text -> text.replace("'", "\\'")),
            Map.entry("getNumeric", text -> text.replaceAll("\\D", "")),
            Map.entry("newLinesToBreaks", text -> text.replace("\n", "<br/>")),
            Map.entry("normalizeWhitespace", text -> text.replaceAll("[\r\n\t ]+", " ").strip()),
            Map.entry("urlEncode", text -> URLEncoder.encode(text, UTF_8)));
    changes.forEach(
        (name, change) ->
            util.staticMethod(
                name, call -> call.isMissing(0) ? null : change.apply(call.string(0))));
    util.globalOnly("urlEncode")
        .staticMethod("base64DecodeAsBytes", call -> ScriptEncodings.decode(call, 0))
        .staticMethod("nil", call -> call.string(0, "").isEmpty())
        .staticMethod("notNil", call -> !call.string(0, "").isEmpty())
        .staticMethod("isEligibleSysID", call -> call.string(0, "").matches("[0-9a-fA-F]{32}"))
        .staticMethod(
            "isBase64",
            call ->
                call.string(0).length() % 4 == 0 && call.string(0).matches("[A-Za-z0-9+/]*={0,2}"));
  }

  private static String escapeNonPrintable(String text) {
    var escaped = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char letter = text.charAt(i);
      int named = "\t\n\r".indexOf(letter);
      escaped.append(
          named >= 0
              ? "\\" + "tnr".charAt(named)
              : letter < ' ' ? "\\u%04x".formatted((int) letter) : letter);
    }
    return escaped.toString();
  }

  private static void digests(StubType<Object> digest) {
    for (String algorithm : List.of("MD5", "SHA-1", "SHA-256")) {
      String name = "get" + algorithm.replace("-", "");
      for (String suffix : List.of("", "FromInputStream")) {
        digest
            .method(
                name + "Base64" + suffix,
                (self, call) -> ScriptEncodings.base64(digest(algorithm, call)))
            .method(
                name + "Hex" + suffix,
                (self, call) -> {
                  call.assume(PlatformAssumptions.DIGEST_CASE);
                  return HexFormat.of().withUpperCase().formatHex(digest(algorithm, call));
                });
      }
    }
  }

  private static @Nullable String urlEncode(Call call) {
    if (call.isMissing(0)) {
      return null;
    }
    if (call.string(0).contains(" ")) {
      call.assume(PlatformAssumptions.URL_ENCODE_SPACE);
    }
    return URLEncoder.encode(call.string(0), UTF_8);
  }

  private static @Nullable String urlDecode(Call call) {
    try {
      return call.isMissing(0) ? null : URLDecoder.decode(call.string(0), UTF_8);
    } catch (IllegalArgumentException e) {
      throw call.error(String.valueOf(e.getMessage()));
    }
  }

  private static byte[] digest(String algorithm, Call call) {
    try {
      return MessageDigest.getInstance(algorithm).digest(ScriptEncodings.bytes(call, 0));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java has " + algorithm, e);
    }
  }

  private static SplittableRandom random(Call call) {
    return Platform.of(call).random();
  }

  private static int randomBelow(Call call) {
    if (call.integer(0) <= 0 || call.integer(0) > Integer.MAX_VALUE) {
      throw call.error("bound must be a positive integer");
    }
    return random(call).nextInt((int) call.integer(0));
  }

  private static String randomString(Call call) {
    call.context(Sandbox.class).spend(Math.max(0, call.integer(0)));
    var text = new StringBuilder();
    for (long left = call.integer(0); left > 0; left--) {
      text.append(LETTERS.charAt(random(call).nextInt(LETTERS.length())));
    }
    return text.toString();
  }
}
