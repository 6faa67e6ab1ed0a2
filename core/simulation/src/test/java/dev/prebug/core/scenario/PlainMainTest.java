package dev.prebug.core.scenario;

import static dev.prebug.core.data.Workbooks.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.prebug.clock.VirtualClock;
import dev.prebug.core.data.Dataset;
import dev.prebug.core.data.Workbooks;
import dev.prebug.core.report.Report;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.apache.poi.ss.usermodel.Sheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Logging and class loading happen once in a JVM, so these tests start their own. */
class PlainMainTest {
  @TempDir Path folder;

  static final class Main {
    private Main() {}

    public static void main(String[] args) {
      Path file = Path.of(args[0]);
      ScenarioResult result =
          StepSheet.builder()
              .stepColumn("Do")
              .step("Wait", () -> {})
              .build()
              .read(file)
              .on(VirtualClock.at(ZonedDateTime.parse("2026-03-01T08:00Z")), new Directory())
              .runAll();
      result.writeSheet(file.resolveSibling("filled-" + file.getFileName()));
      Report.builder("Plain").scenario(result).build().writeTo(file.resolveSibling("report"));
      System.out.print(result.passed() + " " + Dataset.read(file).tables().get(0).values("Do"));
    }
  }

  private static String output(Path file, String jarsLeftOut)
      throws IOException, InterruptedException {
    String classPath =
        Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> !String.valueOf(Path.of(entry).getFileName()).matches(jarsLeftOut))
            .collect(Collectors.joining(File.pathSeparator));
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    ProcessBuilder command =
        new ProcessBuilder(
            java,
            "-XX:TieredStopAtLevel=1",
            "-cp",
            classPath,
            Main.class.getName(),
            file.toString());
    // The launcher announces these.
    command.environment().keySet().removeIf(name -> name.matches(".*JAVA_(TOOL_)?OPTIONS"));
    Process process = command.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  @Test
  void csvNeedsNeitherJUnitNorPoi() throws IOException, InterruptedException {
    Path file = Files.writeString(folder.resolve("plan.csv"), "Do\nWait\n");
    assertThat(output(file, "(junit|poi|xmlbeans|log4j).*")).isEqualTo("true [Wait]");
  }

  @Test
  void aWorkbookPrintsNoLoggingWarning() throws IOException, InterruptedException {
    Path file =
        Workbooks.write(
            folder.resolve("plan.xlsx"),
            book -> {
              Sheet sheet = book.createSheet();
              row(sheet, "Do");
              row(sheet, "Wait");
            });
    assertThat(output(file, "junit.*")).isEqualTo("true [Wait]");
  }
}
