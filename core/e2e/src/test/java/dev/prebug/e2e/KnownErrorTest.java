package dev.prebug.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prebug.e2e.report.TestResult.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KnownErrorTest {
  @TempDir Path output;

  @E2eEnvironment(Sample.Plain.class)
  static class Samples {
    @E2eTest
    @KnownError(value = "SHOP-1", matching = "stale")
    void stillFails(Sample.Plain api) throws IOException {
      api.log("ERROR stale row");
    }

    @E2eTest
    @KnownError(value = "SHOP-2", matching = "stale")
    void alsoFailsOtherwise(Sample.Plain api) throws IOException {
      api.log("ERROR disk full");
      throw new IllegalStateException("stale row");
    }

    @E2eTest
    @KnownError("SHOP-3")
    void fixed() {}

    @E2eTest
    @KnownError(value = "SHOP-4", intermittent = true)
    void rare() {}

    @E2eTest
    @KnownError("SHOP-5")
    void failsOnce(Attempt attempt) {
      assertThat(attempt.number()).isNotEqualTo(1);
    }

    @E2eTest
    @KnownError("SHOP-6")
    void losesItsLog(Sample.Plain api) throws IOException {
      Files.delete(api.log);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "stillFails, 2, AA, KNOWN_ERROR, Known error: SHOP-1",
    "alsoFailsOtherwise, 1, F, FAILED, disk full",
    "fixed, 2, SF, KNOWN_ERROR_PASSES, did not occur in 2 runs: SHOP-3",
    "rare, 2, SS, KNOWN_ERROR_PASSES, ''",
    "failsOnce, 2, AS, KNOWN_ERROR, SHOP-5",
    "losesItsLog, 1, F, FAILED, Cannot read the log of api"
  })
  void judges(String method, int repeat, String verdicts, Status status, String message) {
    Launch launch =
        Launch.of(output, Samples.class, "prebug.filter=#" + method, "prebug.repeat=" + repeat);

    assertThat(launch.verdicts()).isEqualTo(verdicts);
    assertThat(launch.only().status()).isEqualTo(status);
    assertThat(launch.messages()).contains(message);
  }
}
