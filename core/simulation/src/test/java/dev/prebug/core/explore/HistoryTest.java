package dev.prebug.core.explore;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.prebug.core.bus.Fault;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.math.BigDecimal;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryTest {
  sealed interface Command {}

  record Texts(String text, char letter, String nothing) implements Command {
    public boolean isBlank() {
      return text.isBlank();
    }
  }

  record Numbers(long big, short small, double real, float rough, BigDecimal money)
      implements Command {}

  record Times(LocalDate day, Instant at, ZonedDateTime zoned, Duration time, DayOfWeek weekday)
      implements Command {}

  record Nested(List<Texts> list, Set<UUID> set, Map<String, Integer> map) implements Command {}

  record Ping() implements Command {}

  record Odd(Object value) {}

  static final class Other {
    record Duration(Optional<String> text, double real) {}
  }

  private static final Texts AWKWARD =
      new Texts("\"Åse\"\\u000a\n\r\t1 */ \uD83D\uDE00", '\'', null);
  private static final History EVERYTHING =
      History.startingAt(Instant.parse("2028-02-28T22:00:00Z"))
          .fault(Fault.THROTTLE, 2, 6)
          .sync()
          .then(AWKWARD)
          .after(Duration.ofHours(47))
          .fault(Fault.REORDER)
          .then(new Numbers(Long.MIN_VALUE, (short) -3, 1e-7, 0.1f, new BigDecimal("1.50")))
          .after(Duration.ofMillis(1500))
          .then(
              new Times(
                  LocalDate.of(2026, 3, 2),
                  Instant.EPOCH,
                  ZonedDateTime.parse("2026-03-29T03:00+02:00[Europe/Oslo]"),
                  Duration.ofMinutes(-90),
                  DayOfWeek.MONDAY))
          .then(new Nested(List.of(AWKWARD), Set.of(new UUID(1, 2)), Map.of("a", 1, "b", 2)))
          .then(new Ping())
          .after(Duration.ofDays(2));

  @TempDir Path folder;

  @Test
  void thePrintedJavaCompilesAndBuildsTheSameHistory() throws Exception {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    assumeTrue(compiler != null, "needs a JDK");
    History history =
        EVERYTHING.then(new Other.Duration(Optional.of("a name that is taken"), Double.NaN));
    Path source = Files.writeString(folder.resolve("Replay.java"), history.toJava(), US_ASCII);
    String classPath =
        String.join(
            File.pathSeparator, home(History.class), home(Fault.class), home(HistoryTest.class));

    var errors = new ByteArrayOutputStream();
    int status =
        compiler.run(
            null,
            null,
            errors,
            "-proc:none",
            "-cp",
            classPath,
            "-d",
            folder.toString(),
            source.toString());

    assertThat(status).as("%s", errors.toString(US_ASCII)).isZero();
    byte[] compiled = Files.readAllBytes(folder.resolve("dev/prebug/core/explore/Replay.class"));
    Class<?> replay = MethodHandles.lookup().defineClass(compiled);
    assertThat(replay.getDeclaredMethod("history").invoke(null)).isEqualTo(history);
  }

  private static String home(Class<?> type) throws URISyntaxException {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
  }

  @Test
  void aValueWithNoLiteralIsRefusedAndNotPrintedWrongly() {
    History history = History.empty().then(new Odd(new AtomicLong(1)));

    assertThatThrownBy(history::toJava).hasMessageContaining("AtomicLong");
    assertThatThrownBy(() -> history.writeTo(folder.resolve("odd.json")))
        .hasMessageContaining("would not read back");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aReplayFileReadsBackTheSame() {
    Path file = folder.resolve("new/history.json");
    EVERYTHING.writeTo(file);

    assertThat(file).content().contains("\"formatVersion\" : 2");
    assertThat(History.read(file, Command.class)).isEqualTo(EVERYTHING);
  }

  @Test
  void aBadReplayFileIsRefusedWithItsCause() throws IOException {
    String steps = "{\"formatVersion\": 1, \"steps\": [%s]}";
    Map<String, String> causes =
        Map.of(
            "{\"formatVersion\": 3, \"steps\": []}",
            "format version 3",
            "",
            "is not a replay file",
            "{\"formatVersion\": 1, \"steps\": [",
            "end-of-input",
            steps.replace("%s", "{\"after\": \"soon\"}"),
            "Duration",
            steps.replace("%s", "{\"wait\": 1}"),
            "not a wait, a fault or a command",
            steps.replace("%s", "{\"then\": \"java.io.File\", \"with\": {}}"),
            "not among the given",
            steps.replace("%s", "{\"then\": \"" + Texts.class.getName() + "\", \"with\": {}}"),
            "'text'");
    for (Map.Entry<String, String> each : causes.entrySet()) {
      Path file = Files.writeString(folder.resolve("bad.json"), each.getKey());
      assertThatThrownBy(() -> History.read(file, Command.class))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContainingAll("bad.json", each.getValue());
    }
  }

  @Test
  void waitsAddUpAndCannotBeNegative() {
    Duration hour = Duration.ofHours(1);

    assertThat(History.empty().after(hour).after(hour).then(new Ping()))
        .isEqualTo(History.empty().after(hour.multipliedBy(2)).then(new Ping()))
        .hasToString("History[after 2 h: Ping[]]");
    assertThatThrownBy(() -> History.empty().after(hour.negated()))
        .hasMessageContaining("negative");
  }

  record Login(String user, String password) {}

  @Test
  void itsTextMasksASecret() {
    assertThat(History.empty().then(new Login("ann", "Tr0ub4dor")).toString())
        .contains("user=ann")
        .doesNotContain("Tr0ub4dor");
  }
}
