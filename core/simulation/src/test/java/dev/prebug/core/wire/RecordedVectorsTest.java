package dev.prebug.core.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compares with what .NET 10 really wrote. */
class RecordedVectorsTest {
  private static final DotNetJson WEB = DotNetJson.web();
  private static final Map<String, DotNetJson> PROFILES =
      Map.ofEntries(
          Map.entry("default", DotNetJson.serializerDefaults()),
          Map.entry("web", WEB),
          Map.entry("web-enum", WEB.enumsAsStrings()),
          Map.entry("web-enum-camel", WEB.enumsAsStrings(Naming.CAMEL_CASE)),
          Map.entry("web-omit-null", WEB.omitNulls()),
          Map.entry("web-omit-default", WEB.omitDefaults()),
          Map.entry("web-camel-keys", WEB.dictionaryKeys(Naming.CAMEL_CASE)),
          Map.entry("web-snake", WEB.propertyNames(Naming.SNAKE_CASE_LOWER)),
          Map.entry("web-relaxed", WEB.relaxedEscaping()),
          Map.entry("mvc", DotNetJson.aspNetCore()),
          Map.entry("mvc-enum", DotNetJson.aspNetCore().enumsAsStrings()),
          Map.entry("minimal", DotNetJson.aspNetCore()));

  private static List<JsonNode> vectors;
  private static VectorTypes types;

  @BeforeAll
  static void compileTheTypes(@TempDir Path folder) throws IOException {
    vectors = jsonLines("dotnet-json.jsonl");
    types = new VectorTypes(vectors, folder);
  }

  @AfterAll
  static void close() throws IOException {
    types.close();
  }

  @Test
  void writesEveryVectorByteForByte() throws ReflectiveOperationException {
    List<String> misses = new ArrayList<>();
    for (JsonNode vector : vectors) {
      String written = profileOf(vector).write(types.valueOf(vector));
      if (!written.equals(vector.get("json").asText())) {
        misses.add(vector + " gave " + written);
      }
    }
    assertThat(vectors).hasSize(2484);
    assertThat(misses).isEmpty();
  }

  @Test
  void readsBackWhatDotNetWrote() throws ReflectiveOperationException {
    List<String> misses = new ArrayList<>();
    for (JsonNode vector : vectors) {
      // Half a surrogate pair was replaced on the way out.
      if (!vector.get("type").asText().equals("utf16")) {
        String json = vector.get("json").asText();
        Object read = profileOf(vector).read(json, types.valueOf(vector).getClass());
        if (!profileOf(vector).write(read).equals(json)) {
          misses.add(vector + " gave " + read);
        }
      }
    }
    assertThat(misses).isEmpty();
  }

  @Test
  void refusesWhatDotNetRefuses() throws Exception {
    List<JsonNode> errors = jsonLines("dotnet-json-errors.jsonl");
    assertThat(errors).hasSize(24);
    for (JsonNode vector : errors) {
      Object value = types.valueOf(vector);
      assertThatThrownBy(() -> profileOf(vector).write(value))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining(vector.get("input").asText());
    }
  }

  @Test
  void writesEveryRandomNumberWithTheSameDigits() throws IOException {
    List<String> lines = lines("dotnet-floats.tsv");
    assertThat(lines).hasSize(1998);
    for (String line : lines) {
      String[] fields = line.split("\t", -1);
      Object number =
          fields[0].equals("float")
              ? (Object) Float.intBitsToFloat(HexFormat.fromHexDigits(fields[1]))
              : (Object) Double.longBitsToDouble(HexFormat.fromHexDigitsToLong(fields[1]));
      assertThat(WEB.write(number)).as(line).isEqualTo(fields[2]);
    }
  }

  private static DotNetJson profileOf(JsonNode vector) {
    return PROFILES.get(vector.get("profile").asText());
  }

  private static List<JsonNode> jsonLines(String name) throws IOException {
    return new ObjectMapper()
        .readerFor(JsonNode.class)
        .<JsonNode>readValues(String.join("\n", lines(name)))
        .readAll();
  }

  private static List<String> lines(String name) throws IOException {
    try (InputStream in = RecordedVectorsTest.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), UTF_8).lines().toList();
    }
  }
}
