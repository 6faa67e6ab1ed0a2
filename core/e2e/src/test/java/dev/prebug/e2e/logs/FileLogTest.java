package dev.prebug.e2e.logs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileLogTest {
  @TempDir Path folder;
  private Path log;
  private LogReader reader;

  @BeforeEach
  void open() throws IOException {
    log = folder.resolve("app.log");
    append(folder.resolve("app.log.9"), "ancient\n");
    append(log, "old\n");
    reader = LogSource.file(log).open();
  }

  @AfterEach
  void close() {
    reader.close();
  }

  @Test
  void joinsALineThatArrivesInPieces() throws IOException {
    byte[] bytes = "blåbær\r\n50%\rlast".getBytes(UTF_8);
    var lines = new ArrayList<String>();
    for (byte one : bytes) {
      Files.write(log, new byte[] {one}, StandardOpenOption.APPEND);
      reader.poll(lines::add);
    }
    assertThat(lines).containsExactly("blåbær", "50%");
    assertThat(read()).containsExactly("last");
  }

  @Test
  void followsAWriterThatKeepsTheRenamedFile() throws IOException {
    Path renamed = Files.move(log, folder.resolve("app.log.1"));
    append(log, "new\n");
    assertThat(read()).containsExactly("new");
    append(renamed, "late\n");
    assertThat(read()).containsExactly("late");
  }

  @Test
  void readsTheRestOfAFileThatWasMovedElsewhere() throws IOException {
    append(log, "rest\n");
    Files.move(log, Files.createDirectory(folder.resolve("archive")).resolve("x"));
    append(log, "new\n");
    assertThat(read()).containsExactly("rest", "new");
  }

  @Test
  void noticesATruncationThatHasGrownPastTheOldEnd() throws IOException {
    Files.writeString(log, "a longer first line\n");
    assertThat(read()).containsExactly("a longer first line");
  }

  @Test
  void doesNotReadAgainWhatIsBeingCopied() throws IOException {
    Files.writeString(log, "first\nsecond\n");
    assertThat(read()).containsExactly("first", "second");
    append(folder.resolve("app.log.1"), "first\n");
    assertThat(read()).isEmpty();
  }

  @Test
  void refusesAnArchiveThatItCannotRead() throws IOException {
    Files.move(log, folder.resolve("app.log.1.zst"));
    append(log, "new\n");
    assertThatThrownBy(this::read).hasMessageContaining("app.log.1.zst");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
  void seesEveryLineOnceThroughAnyMixOfRotations(int seed) throws IOException {
    var random = new Random(seed);
    var written = new ArrayList<String>();
    var seen = new ArrayList<String>();
    for (int step = 0; step < 120; step++) {
      Path archive = folder.resolve("app.2026-03-02." + step + ".log");
      switch (random.nextInt(9)) {
        case 0 -> Files.move(log, archive);
        case 1 -> {
          Files.copy(log, archive);
          Files.writeString(log, "");
        }
        case 2 -> {
          try (var out = new GZIPOutputStream(Files.newOutputStream(Path.of(archive + ".gz")))) {
            Files.copy(log, out);
          }
          Files.delete(log);
        }
        case 3, 4 -> reader.poll(seen::add);
        default -> {
          written.add("line " + step + " " + "x".repeat(random.nextInt(1500)));
          append(log, written.get(written.size() - 1) + "\n");
        }
      }
      append(log, "");
    }
    reader.read(seen::add);
    assertThat(seen).containsExactlyInAnyOrderElementsOf(written);
  }

  private List<String> read() throws IOException {
    var lines = new ArrayList<String>();
    reader.read(lines::add);
    return lines;
  }

  private static void append(Path file, String text) throws IOException {
    Files.writeString(file, text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }
}
