package dev.prebug.core.http.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes addresses and forms apart. */
public final class Parameters {
  private static final Pattern OUTER_SLASH = Pattern.compile("^/|/$");

  private Parameters() {}

  /** Returns the decoded segments of a path. A slash at the end adds none. */
  public static List<String> segments(URI uri) {
    String path =
        OUTER_SLASH.matcher(Objects.requireNonNullElse(uri.getRawPath(), "")).replaceAll("");
    if (path.isEmpty()) {
      return List.of();
    }
    return Arrays.stream(path.split("/", -1))
        .map(part -> decode(part.replace("+", "%2B")))
        .toList();
  }

  /** Returns the decoded values of a query or form by name, without regard to letter case. */
  public static Map<String, List<String>> of(@Nullable String encoded) {
    Map<String, List<String>> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (String pair : Objects.requireNonNullElse(encoded, "").split("&", -1)) {
      if (!pair.isEmpty()) {
        String[] parts = pair.split("=", 2);
        values
            .computeIfAbsent(decode(parts[0]), name -> new ArrayList<>())
            .add(parts.length == 1 ? "" : decode(parts[1]));
      }
    }
    return values;
  }

  /** Returns the first value of a name. */
  public static Optional<String> first(Map<String, List<String>> values, String name) {
    return values.getOrDefault(name, List.of()).stream().findFirst();
  }

  /** Decodes percent escapes. A text with a broken one stays as it is, as it does in .NET. */
  public static String decode(String text) {
    try {
      return URLDecoder.decode(text, UTF_8);
    } catch (IllegalArgumentException brokenEscape) {
      return text;
    }
  }
}
