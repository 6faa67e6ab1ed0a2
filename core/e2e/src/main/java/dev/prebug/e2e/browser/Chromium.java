package dev.prebug.e2e.browser;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import java.util.function.Consumer;

/**
 * How Chromium is started, and how each attempt's browser context is set up. Instances are
 * immutable.
 */
public final class Chromium {
  private final Consumer<BrowserType.LaunchOptions> launch;
  private final Consumer<Browser.NewContextOptions> context;

  private Chromium(
      Consumer<BrowserType.LaunchOptions> launch, Consumer<Browser.NewContextOptions> context) {
    this.launch = launch;
    this.context = context;
  }

  /**
   * Headless, with trace, video and screenshot. It is the Chromium or Chrome on the {@code PATH},
   * and otherwise Playwright's own.
   */
  public static Chromium headless() {
    return new Chromium(options -> {}, options -> {});
  }

  /** These settings with changed launch options, such as {@code setHeadless(false)}. */
  public Chromium launchedWith(Consumer<BrowserType.LaunchOptions> change) {
    return new Chromium(launch.andThen(change), context);
  }

  /** These settings with changed context options, such as {@code setBaseURL(...)}. */
  public Chromium contextWith(Consumer<Browser.NewContextOptions> change) {
    return new Chromium(launch, context.andThen(change));
  }

  /** Applies the changes to these launch options. */
  public void configure(BrowserType.LaunchOptions options) {
    launch.accept(options);
  }

  /** Applies the changes to these context options. */
  public void configure(Browser.NewContextOptions options) {
    context.accept(options);
  }
}
