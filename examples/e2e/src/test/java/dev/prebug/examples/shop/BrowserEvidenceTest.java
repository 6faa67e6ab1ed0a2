package dev.prebug.examples.shop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.prebug.e2e.E2eEnvironment;
import dev.prebug.e2e.E2eTest;
import dev.prebug.e2e.Environment;
import dev.prebug.e2e.EnvironmentDefinition;
import dev.prebug.e2e.report.AttemptResult;
import dev.prebug.e2e.report.Problem;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

/** What a real browser leaves behind: uncaught errors are found, and secrets are not kept. */
class BrowserEvidenceTest {
  private static final List<String> SECRETS =
      List.of(
          "query-secret-0001",
          "header-secret-0002",
          "cookie-secret-0003",
          "typ3d-4",
          "body-secret-0005");

  static final class Offline implements EnvironmentDefinition {
    @Override
    public Environment environment() {
      return Environment.builder().browser(Shop.offlineChromium()).build();
    }
  }

  @E2eEnvironment(Offline.class)
  static class Login {
    @E2eTest
    void logsIn(Page page) throws IOException {
      HttpServer server =
          HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
      server.createContext("/", Login::answer);
      server.start();
      try {
        page.setExtraHTTPHeaders(Map.of("Authorization", "Bearer " + SECRETS.get(1)));
        page.navigate(
            "http://127.0.0.1:"
                + server.getAddress().getPort()
                + "/?access_token="
                + SECRETS.get(0));
        page.locator("input").fill(SECRETS.get(3));
        page.locator("button").click();
        page.getByText("access_token").waitFor();
      } finally {
        server.stop(0);
      }
    }

    private static void answer(HttpExchange exchange) throws IOException {
      boolean form = exchange.getRequestMethod().equals("GET");
      String text =
          form
              ? "<form method=post><input type=password name=password><button>Go</button></form><script>missing()</script>"
              : "{\"access_token\": \"" + SECRETS.get(4) + "\"}";
      try (exchange) {
        exchange.getResponseHeaders().set("Content-Type", form ? "text/html" : "text/plain");
        exchange.getResponseHeaders().set("Set-Cookie", "sid=" + SECRETS.get(2));
        exchange.sendResponseHeaders(200, 0);
        exchange.getResponseBody().write(text.getBytes(UTF_8));
      }
    }
  }

  @Test
  void findsTheUncaughtErrorAndKeepsNoSecret() throws IOException {
    AttemptResult attempt =
        Runs.launch("login", Login.class, Map.of()).test("logsIn").attempts().get(0);

    assertThat(attempt.problems())
        .singleElement()
        .extracting(Problem::message)
        .asString()
        .contains("missing is not defined");
    Path folder = Runs.OUTPUT.resolve("login").resolve(attempt.folder());
    var texts = new TreeMap<String, String>();
    for (String name : attempt.files()) {
      texts.put(name, new String(Files.readAllBytes(folder.resolve(name)), UTF_8));
    }
    try (var trace = new ZipFile(folder.resolve("trace.zip").toFile())) {
      for (ZipEntry entry : trace.stream().toList()) {
        texts.put(entry.getName(), new String(trace.getInputStream(entry).readAllBytes(), UTF_8));
      }
    }
    assertThat(texts.get("trace.network")).contains("access_token=***");
    texts.forEach((name, text) -> assertThat(SECRETS).as(name).noneMatch(text::contains));
  }
}
