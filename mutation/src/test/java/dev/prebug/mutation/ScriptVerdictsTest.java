package dev.prebug.mutation;

import static dev.prebug.mutation.Runs.only;
import static dev.prebug.mutation.Runs.quiet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.prebug.stubs.ServiceNow;
import dev.prebug.stubs.script.ScriptException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Scripts on which a short cut would give another verdict than the project's own test run. */
class ScriptVerdictsTest {
  private static final String SCRIPT =
      """
      var Jobs = {
        hours: function (ms) {
          for (var t = 0, n = 0; t < ms; t += 3600 * 1000) n++;
          return n;
        },
        retry: function (times) {
          for (var tries = 0; tries < times; tries++) {}
          throw new Error('gave up');
        },
        label: function (vip, late) {
          if (vip) { var prefix = 'VIP'; }
          if (late) { var unused = 'late'; }
          return prefix || 'plain';
        },
        warm: function (cache) {
          if (cache.getValue()) { cache.isWarm = true; }
          if (cache.size) { cache.isUsed = true; }
          if (cache != 0) { cache.isFull = true; }
          return cache.reads;
        }
      };
      var Cache = {
        reads: 0,
        getValue: function () { return ++this.reads; },
        valueOf: function () { return ++this.reads; },
        get size() { return ++this.reads; }
      };
      """;

  private static Path script;
  private static MutationReport report;

  static class Checks {
    private static Object eval(String call) {
      try (ServiceNow sn = ServiceNow.builder().statementLimit(200_000).build()) {
        sn.eval(SCRIPT);
        return sn.eval(call);
      }
    }

    @Test
    void counts() {
      assertNotNull(eval("Jobs.hours(100000)"));
    }

    @Test
    void givesUp() {
      assertThrows(ScriptException.class, () -> eval("Jobs.retry(3)"));
    }

    @Test
    void labels() {
      assertEquals("plain", eval("Jobs.label()"));
    }

    @Test
    void reads() {
      assertEquals(3, eval("Jobs.warm(Cache)"));
    }
  }

  @BeforeAll
  static void run(@TempDir Path folder) throws IOException {
    script = Files.writeString(folder.resolve("Jobs.js"), SCRIPT);
    report =
        quiet(Mutations.ofScripts(script).testedBy(Checks.class), folder.resolve("report")).run();
  }

  @Test
  void aLoopWithATinyStepEnds() {
    assertThat(only(report, "hours", "3600 * 1000 -> 3600 / 1000").verdict())
        .isEqualTo(Verdict.SURVIVED);
    assertThat(only(report, "hours", "t += 3600 * 1000 -> t -= 3600 * 1000").verdict())
        .isEqualTo(Verdict.TIMED_OUT);
  }

  @Test
  void aTestThatExpectsAnyFailureDoesNotNoticeAnEndlessLoop() {
    assertThat(only(report, "retry", "tries++ -> tries--").verdict()).isEqualTo(Verdict.SURVIVED);
  }

  @Test
  void aBlockThatNeverRunsMattersIfItsVariableIsRead() {
    assertThat(only(report, "label", "{ var prefix = 'VIP'; } -> {}").verdict())
        .isEqualTo(Verdict.KILLED);
    assertThat(only(report, "label", "'VIP' -> ''").verdict()).isEqualTo(Verdict.UNCOVERED);
    assertThat(only(report, "label", "{ var unused = 'late'; } -> {}").verdict())
        .isEqualTo(Verdict.UNCOVERED);
  }

  @Test
  void aConditionThatIsAlwaysTrueMattersIfItRunsAFunction() {
    assertThat(only(report, "warm", "cache.getValue() -> true").verdict())
        .isEqualTo(Verdict.KILLED);
    assertThat(only(report, "warm", "cache.size -> true").verdict()).isEqualTo(Verdict.KILLED);
    assertThat(only(report, "warm", "cache != 0 -> true").verdict()).isEqualTo(Verdict.KILLED);
  }

  @Test
  void aTestForNotNullIsWeakThoughItNoticesAnEmptiedBody(@TempDir Path folder) {
    MutationReport full =
        quiet(Mutations.ofScripts(script).testedBy(Checks.class), folder).fullMatrix().run();

    // The others are the emptied object, which crashes it, and "return undefined".
    assertThat(full.weakTests())
        .containsExactly(new WeakTest("ScriptVerdictsTest.Checks.counts", 3));
  }
}
