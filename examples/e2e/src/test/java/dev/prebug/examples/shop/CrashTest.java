package dev.prebug.examples.shop;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import dev.prebug.e2e.Attempt;
import dev.prebug.e2e.E2eEnvironment;
import dev.prebug.e2e.E2eTest;
import dev.prebug.e2e.report.AttemptResult;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The shop dies while the browser waits for it. */
class CrashTest {
  @E2eEnvironment(Shop.class)
  static class CrashesOnce {
    @E2eTest
    void buys(Page page, Attempt attempt) {
      CataloguePage catalogue = CataloguePage.open(page);
      if (attempt.number() == 1) {
        page.evaluate("void fetch('/crash', {method: 'POST'}).catch(() => {})");
        page.getByText("Never shown").waitFor(new Locator.WaitForOptions().setTimeout(0));
      }
      catalogue.buy("Toaster");
    }
  }

  @Test
  void theDeathIsNamedAndTheNextAttemptGetsANewShop() {
    Map<String, String> settings = Map.of("prebug.repeat", "2", "prebug.versions", "shop:fix-1");
    List<AttemptResult> attempts =
        Runs.launch("crash", CrashesOnce.class, settings).test("buys").attempts();

    assertThat(attempts.get(0).problems().get(0).message())
        .startsWith("The service shop died with exit code 70");
    assertThat(attempts.get(0).files()).contains("screenshot.png", "trace.zip", "video.webm");
    assertThat(attempts.get(1).outcome()).isEqualTo(AttemptResult.Outcome.PASSED);
  }
}
