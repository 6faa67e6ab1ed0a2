package dev.prebug.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prebug.e2e.internal.Poll;
import dev.prebug.e2e.report.AttemptResult;
import dev.prebug.e2e.system.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class ServiceDeathTest {
  @TempDir Path output;

  /** A service with a child, and a grandchild that has already lost its parent. */
  static final class Family extends Sample {
    private static final String SCRIPT =
        "sleep 600 & child=$!; orphan=$(sleep 600 >/dev/null & echo $!); echo ready to serve; echo $$ $child $orphan > api.log; wait";

    @Override
    void declare(Environment.Builder environment) {
      environment
          .process("orders", Command.of("sh", "-c", SCRIPT).in(folder))
          .readyWhen(
              "orders", () -> assertThat(pids()).hasSize(3).allMatch(ServiceDeathTest::isRunning));
    }

    List<Long> pids() throws IOException {
      return numbers(Files.readString(log));
    }
  }

  @E2eEnvironment(Family.class)
  static class Dies {
    @E2eTest
    void test(Family family, Attempt attempt) throws Exception {
      Files.copy(family.log, attempt.folder().resolve("pids"));
      if (attempt.number() == 1) {
        ProcessHandle.of(family.pids().get(0)).orElseThrow().destroyForcibly();
        new CountDownLatch(1).await();
      }
    }
  }

  @Test
  void aDeathEndsTheTestClearlyAndLeavesNoProcess() throws IOException {
    Launch launch = Launch.of(output, Dies.class, "prebug.repeat=2");

    assertThat(launch.verdicts()).as(launch.messages()).isEqualTo("FS");
    assertThat(launch.thrown().get(0))
        .hasMessageStartingWith("[service died] The service orders died with exit code 137")
        .hasMessageContaining("Its last output:\n    ready to serve");
    for (AttemptResult attempt : launch.only().attempts()) {
      assertAllEnd(launch.folder().resolve(attempt.folder()).resolve("pids"));
    }
  }

  static final class Stillborn extends Sample {
    @Override
    void declare(Environment.Builder environment) {
      environment
          .startTimeout(Duration.ofHours(1))
          .process("orders", Command.of("sh", "-c", "echo port in use >&2; exit 2"))
          .readyWhen(
              "orders",
              () -> {
                throw new IOException("not yet");
              });
    }
  }

  @E2eEnvironment(Stillborn.class)
  static class NeverStarts {
    @E2eTest
    void test() {}
  }

  @Test
  void theGateDoesNotWaitForADeadProcess() {
    assertThat(Launch.of(output, NeverStarts.class).messages())
        .contains("orders died with exit code 2", "port in use");
  }

  @E2eEnvironment(Family.class)
  static class Halts {
    @E2eTest
    void test(Family family, Attempt attempt) throws IOException {
      Files.copy(family.log, attempt.folder().resolve("pids"));
      // No shutdown hook runs, just as when the JVM is killed.
      Runtime.getRuntime().halt(9);
    }

    public static void main(String[] args) {
      Launch.of(Path.of(args[0]), Halts.class);
    }
  }

  @Test
  void aKilledJvmLeavesNoProcessAndItsAttemptStillCounts() throws IOException {
    assertThatThrownBy(() -> ChildJvm.run(Halts.class, output))
        .hasMessageContaining("exited with code 9");

    Launch later = Launch.of(output, RepeatTest.Passes.class);
    AttemptResult attempt = later.summary().test("Halts#test").attempts().get(0);
    assertThat(attempt.outcome()).isEqualTo(AttemptResult.Outcome.TIMED_OUT);
    assertAllEnd(later.folder().resolve(attempt.folder()).resolve("pids"));
  }

  private static void assertAllEnd(Path pidFile) throws IOException {
    List<Long> pids = numbers(Files.readString(pidFile));
    assertThat(pids).hasSize(3);
    assertThat(
            Poll.until(
                Duration.ofMinutes(1), () -> pids.stream().noneMatch(ServiceDeathTest::isRunning)))
        .isTrue();
  }

  private static List<Long> numbers(String text) {
    return Pattern.compile("\\d+")
        .matcher(text)
        .results()
        .map(found -> Long.valueOf(found.group()))
        .toList();
  }

  // A zombie counts as alive, but has no command.
  private static boolean isRunning(long pid) {
    return ProcessHandle.of(pid).flatMap(process -> process.info().command()).isPresent();
  }
}
