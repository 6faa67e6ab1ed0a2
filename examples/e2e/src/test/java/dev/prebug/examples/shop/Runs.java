package dev.prebug.examples.shop;

import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.prebug.e2e.report.RunSummary;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import org.junit.platform.testkit.engine.EngineTestKit;

/** Launches tests as a command line would, so that their failures do not fail this build. */
final class Runs {
  static final Path OUTPUT = Path.of("target/prebug/e2e");

  private Runs() {}

  static RunSummary launch(String name, Class<?> tests, Map<String, String> parameters) {
    // A run adds to an earlier one of the same name.
    org.assertj.core.util.Files.delete(OUTPUT.resolve(name).toFile());
    EngineTestKit.engine("junit-jupiter")
        .selectors(selectClass(tests))
        .configurationParameter("prebug.e2e.run", name)
        .configurationParameter("prebug.e2e.rerun", rerunTemplate())
        .configurationParameters(parameters)
        .execute()
        .containerEvents()
        .assertStatistics(containers -> containers.failed(0));
    return RunSummary.read(OUTPUT.resolve(name));
  }

  private static String rerunTemplate() {
    var properties = new Properties();
    try (InputStream in = Runs.class.getResourceAsStream("/junit-platform.properties")) {
      properties.load(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return properties.getProperty("prebug.e2e.rerun");
  }
}
