package dev.prebug.core.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds values that stand beside their names, in JSON and in any other text. */
final class NamedValues {
  private static final JsonFactory JSON = new JsonFactory();
  private static final String NAME = "([\\p{L}_][\\p{L}\\p{N}_.-]{0,80}+)";

  /** In each pattern, group 1 is the name and group 2 the value. */
  private static final Pattern[] FORMS = {
    Pattern.compile("(?m)\"" + NAME + "\\\\*+\" ?: ?\\\\*+\"(.*?)(?:(?<!\\\\)\"|\\\\\"(?=[,}])|$)"),
    Pattern.compile("\"" + NAME + "\\\\*+\" ?: ?(-?\\d[\\d.eE+-]*+|true|false)"),
    Pattern.compile("(?<![\\p{L}\\p{N}_.-])" + NAME + "=[\"']([^\"']++)"),
    Pattern.compile("(?<![\\p{L}\\p{N}_.-])" + NAME + "=(?!null\\b)([^\\s\"'&;,^)\\]}]++)"),
    Pattern.compile("<(?:\\w{1,20}:)?" + NAME + "(?: [^<>]{0,200})?>([^<]++)</")
  };

  /** Is told where a value stands in a text. */
  interface SpanConsumer {
    void accept(String name, int start, int end);
  }

  private NamedValues() {}

  /** Gives each value with its name, which in JSON is a dotted path. */
  static void forEach(String text, BiConsumer<String, String> consumer) {
    if (!inJson(text, consumer)) {
      spans(text, (name, start, end) -> consumer.accept(name, text.substring(start, end)));
    }
  }

  /** Gives the values of a JSON object or array, and returns whether the whole text was one. */
  static boolean inJson(String text, BiConsumer<String, String> consumer) {
    String start = text.stripLeading();
    if (!start.startsWith("{") && !start.startsWith("[")) {
      return false;
    }
    try (JsonParser parser = JSON.createParser(text)) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token.isScalarValue()) {
          String value = token == JsonToken.VALUE_NULL ? "" : parser.getText();
          consumer.accept(path(parser.getParsingContext()), value);
          inJson(value, consumer);
        }
      }
      return true;
    } catch (IOException notJson) {
      return false;
    }
  }

  private static String path(JsonStreamContext context) {
    String path = "";
    for (JsonStreamContext level = context; level != null; level = level.getParent()) {
      if (level.inObject()) {
        path = path.isEmpty() ? level.getCurrentName() : level.getCurrentName() + "." + path;
      }
    }
    return path;
  }

  /** Gives the places of the values in query strings, XML, {@code toString} and pieces of JSON. */
  static void spans(String text, SpanConsumer consumer) {
    if (text.indexOf('=') < 0 && text.indexOf('"') < 0 && text.indexOf('<') < 0) {
      return;
    }
    for (Pattern form : FORMS) {
      Matcher match = form.matcher(text);
      while (match.find()) {
        consumer.accept(match.group(1), match.start(2), match.end(2));
      }
    }
  }
}
