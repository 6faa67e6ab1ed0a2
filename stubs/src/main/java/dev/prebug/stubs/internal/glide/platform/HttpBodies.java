package dev.prebug.stubs.internal.glide.platform;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.prebug.core.http.Headers;
import dev.prebug.core.http.Response;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The bytes of a body, which requests and responses carry as text. */
public final class HttpBodies {
  private static final Pattern CHARSET = Pattern.compile("(?i)charset=\"?([a-z0-9][\\w.:+-]*)");

  private HttpBodies() {}

  /**
   * Encodes a body in the charset of its Content-Type, or in UTF-8. ISO-8859-1 carries any bytes.
   */
  public static byte[] bytes(Headers headers, String body) {
    Matcher named = CHARSET.matcher(headers.first("Content-Type").orElse(""));
    return body.getBytes(
        named.find() && Charset.isSupported(named.group(1))
            ? Charset.forName(named.group(1))
            : UTF_8);
  }

  /** Returns the body that carries some content, and names its charset if that is not UTF-8. */
  public static String text(byte[] content, Map<String, String> headers) {
    String text = new String(content, UTF_8);
    if (Arrays.equals(text.getBytes(UTF_8), content)) {
      return text;
    }
    String name =
        headers.keySet().stream()
            .filter("Content-Type"::equalsIgnoreCase)
            .findFirst()
            .orElse("Content-Type");
    String type = headers.getOrDefault(name, "application/octet-stream");
    headers.put(name, type.replaceFirst("(?i);\\s*charset=[^;]*", "") + ";charset=ISO-8859-1");
    return new String(content, ISO_8859_1);
  }

  /** Returns an answer from which {@link #bytes} gives this content back. */
  public static Response of(byte[] content, String contentType) {
    var headers = new HashMap<>(Map.of("Content-Type", contentType.split(";", 2)[0]));
    String body = text(content, headers);
    return Response.of(200)
        .withHeader("Content-Type", requireNonNull(headers.get("Content-Type")))
        .withBody(body);
  }
}
