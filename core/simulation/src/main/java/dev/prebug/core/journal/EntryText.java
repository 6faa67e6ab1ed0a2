package dev.prebug.core.journal;

import dev.prebug.core.http.Response;
import java.net.URI;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One entry as one line. */
final class EntryText {
  private static final int LONGEST_TEXT = 200;
  private static final Pattern SECRET =
      Pattern.compile(
          "(?i)((?:^|&)[^=&]*(?:sig|key|token|secret|password|pwd|code|auth)[^=&]*=)[^&]*");
  private static final Pattern GENERATED_ID =
      Pattern.compile("\\b(\\p{XDigit}{8})[\\p{XDigit}-]{24,28}\\b");
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]+");
  private static final Pattern WORD_WITH_DIGIT =
      Pattern.compile("(?<![\\w-])[A-Za-z_-]*+[0-9][\\w-]*+");
  private static final Pattern RECORD_VALUES = Pattern.compile("(?s)\\[.*");

  private EntryText() {}

  static String of(Entry entry) {
    if (entry instanceof Entry.Message message) {
      String event = message.event().name().toLowerCase(Locale.ROOT).replace('_', '-');
      String content =
          switch (message.event()) {
            case PUBLISHED -> " " + message.body();
            case DEAD_LETTERED -> " " + message.properties().getOrDefault("DeadLetterReason", "");
            default -> "";
          };
      String name = (message.label() + " " + withShortIds(message.id())).strip();
      return line("bus", event + " " + name + " on " + message.entity() + content, null);
    } else if (entry instanceof Entry.Exchange exchange) {
      Response response = exchange.response();
      String outcome =
          response == null
              ? "no answer"
              : response.status() + (response.status() < 400 ? "" : " " + response.body());
      return line(
          "http",
          exchange.request().method() + " " + target(exchange.request().uri()) + " -> " + outcome,
          exchange.origin());
    } else if (entry instanceof Entry.Log log) {
      return line(log.level().name().toLowerCase(Locale.ROOT), log.text(), log.origin());
    }
    return line("", withShortIds(((Entry.Note) entry).text()), null);
  }

  /** Returns a text that is equal for entries that differ only in their ids and values. */
  static String shapeOf(Entry entry) {
    if (entry instanceof Entry.Message message) {
      return message.event() + " " + message.entity() + " " + withoutNumbers(message.label());
    } else if (entry instanceof Entry.Exchange exchange) {
      Response response = exchange.response();
      Object place =
          exchange.origin() != null
              ? exchange.origin()
              : withoutNumbers(String.valueOf(exchange.request().uri().getRawPath()));
      return exchange.request().method()
          + " "
          + place
          + " "
          + (response == null ? 0 : response.status());
    } else if (entry instanceof Entry.Log log) {
      return log.level() + " " + (log.origin() != null ? log.origin() : withoutNumbers(log.text()));
    }
    return withoutNumbers(RECORD_VALUES.matcher(((Entry.Note) entry).text()).replaceFirst(""));
  }

  static String shortened(String text, int length) {
    if (text.length() <= length) {
      return text;
    }
    return text.substring(0, Character.isLowSurrogate(text.charAt(length)) ? length - 1 : length)
        + "...";
  }

  private static String line(String kind, String text, @Nullable Origin origin) {
    String oneLine = CONTROL.matcher(shortened(text, LONGEST_TEXT)).replaceAll(" ").strip();
    return String.format(Locale.ROOT, "%-5s %s", kind, oneLine)
        + (origin == null ? "" : "  (" + origin + ")");
  }

  private static String target(URI uri) {
    String query = uri.getRawQuery();
    return withShortIds(String.valueOf(uri.getRawPath()))
        + (query == null
            ? ""
            : "?" + SECRET.matcher(shortened(query, LONGEST_TEXT)).replaceAll("$1***"));
  }

  private static String withShortIds(String text) {
    return GENERATED_ID.matcher(text).replaceAll("$1~");
  }

  private static String withoutNumbers(String text) {
    return WORD_WITH_DIGIT.matcher(shortened(text, LONGEST_TEXT)).replaceAll("#");
  }
}
