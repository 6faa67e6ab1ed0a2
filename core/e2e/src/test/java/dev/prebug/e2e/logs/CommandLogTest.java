package dev.prebug.e2e.logs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prebug.e2e.system.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs({OS.LINUX, OS.MAC})
class CommandLogTest {
  @TempDir Path folder;

  @Test
  void handsOverOnlyNewLinesHoweverContainersAreMixed() throws IOException {
    Path printed =
        Files.writeString(folder.resolve("printed"), "api-1  | a\nweb-1  | w\napi-1  | b\n");
    var lines = new ArrayList<String>();
    try (LogReader reader = LogSource.command(Command.of("cat", printed.toString())).open()) {
      Files.writeString(
          printed, "web-1    | w\napi-1    | a\napi-1    | b\napi-1    | b\nqueue-1  | q\n");
      reader.read(lines::add);
      assertThat(lines).containsExactly("api-1    | b", "queue-1  | q");

      lines.clear();
      Files.writeString(printed, "web-1  | restarted\n");
      reader.read(lines::add);
      assertThat(lines).containsExactly("web-1  | restarted");

      Files.delete(printed);
      assertThatThrownBy(() -> reader.read(lines::add))
          .hasMessageContainingAll("`cat ", "exited with code 1");
    }
  }

  @Test
  void readsStandardErrorAndFillsInSince() throws IOException {
    Command command =
        Command.of("sh", "-c", "if [ -e go ]; then echo \"$0\" >&2; fi", "--since=${SINCE}")
            .in(folder);
    var lines = new ArrayList<String>();
    try (LogReader reader = LogSource.command(command).open()) {
      reader.testStarts();
      Files.createFile(folder.resolve("go"));
      reader.read(lines::add);
    }
    assertThat(lines).singleElement().asString().matches("--since=\\d{4}-\\d\\d-\\d\\dT[\\d:]{8}Z");
  }
}
