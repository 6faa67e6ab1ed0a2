package dev.prebug.core.report;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.UncheckedIOException;

/** Writes the same JSON on every platform. */
final class Json {
  private static final ObjectWriter COMPACT = JsonMapper.builder().build().writer();
  private static final ObjectWriter INDENTED =
      COMPACT.with(
          new DefaultPrettyPrinter(
                  Separators.createDefaultInstance()
                      .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                      .withArrayEmptySeparator("")
                      .withObjectEmptySeparator(""))
              .withObjectIndenter(new DefaultIndenter("  ", "\n")));

  private Json() {}

  static String indented(Object value) {
    return write(INDENTED, value) + "\n";
  }

  /** Returns JSON that cannot end the script element that it stands in. */
  static String forScriptElement(Object value) {
    return write(COMPACT, value).replace("<", "\\u003c");
  }

  private static String write(ObjectWriter writer, Object value) {
    try {
      return writer.writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
