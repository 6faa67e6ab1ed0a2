package dev.prebug.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.prebug.e2e.report.AttemptResult;
import dev.prebug.e2e.report.Problem;
import dev.prebug.e2e.report.RunSummary;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LargeLogTest {
  private static final int MEGABYTE = 1 << 20;

  @E2eEnvironment(Sample.Plain.class)
  static class Chatty {
    @E2eTest
    void writesAGigabyte(Sample.Plain api) throws IOException {
      try (OutputStream out = Files.newOutputStream(api.log, StandardOpenOption.APPEND)) {
        write(out, "2026-03-02T08:00:00Z INFO " + "x".repeat(997) + "\n", 700);
        write(out, "y", 200);
        out.write("\nWARN an endless trace\n".getBytes(UTF_8));
        write(out, "\tat " + "z".repeat(1019) + "\n", 124);
        out.write("ERROR at the very end".getBytes(UTF_8));
      }
      assertThat(Files.size(api.log)).isGreaterThan(1024L * MEGABYTE);
    }

    private static void write(OutputStream out, String unit, int megabytes) throws IOException {
      byte[] block = unit.repeat(MEGABYTE / unit.length()).getBytes(UTF_8);
      for (int i = 0; i < megabytes; i++) {
        out.write(block);
      }
    }

    public static void main(String[] args) {
      Launch.of(Path.of(args[0]), Chatty.class);
    }
  }

  @Test
  void findsTheErrorAfterAGigabyteWithAHeapOf64Megabytes(@TempDir Path output) {
    ChildJvm.run(Chatty.class, output);

    AttemptResult attempt =
        RunSummary.read(output.resolve("run")).test("writesAGigabyte").attempts().get(0);
    assertThat(attempt.problems())
        .extracting(Problem::message)
        .containsExactly("api logged: ERROR at the very end");
    assertThat(output.resolve("run").resolve(attempt.folder()).resolve("index.html"))
        .content(UTF_8)
        .contains("log entries are left out");
  }
}
