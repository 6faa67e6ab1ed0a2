package dev.prebug.mutation.internal.report;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.prebug.mutation.MutationException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads the versioned JSON files that users keep. */
final class JsonFiles {
  private JsonFiles() {}

  static JsonNode read(Path file) {
    if (!Files.isRegularFile(file)) {
      throw new MutationException("There is no file " + file.toAbsolutePath() + ".");
    }
    try {
      return new ObjectMapper()
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
          .readTree(file.toFile());
    } catch (JsonProcessingException e) {
      String line = e.getLocation() == null ? "" : ":" + e.getLocation().getLineNr();
      throw new MutationException(file + line + " is not valid JSON: " + e.getOriginalMessage(), e);
    } catch (IOException e) {
      throw new MutationException("Cannot read " + file + ": " + e, e);
    }
  }

  static void requireVersion(Path file, JsonNode version, int known, String what) {
    if (version.asInt() < 1) {
      throw new MutationException(
          file + " is not " + what + ": it has no \"version\": " + known + ".");
    }
    if (version.asDouble() > known) {
      throw new MutationException(
          file
              + " has format version "
              + version
              + ", and this Prebug reads "
              + known
              + ". Use a newer Prebug.");
    }
  }
}
