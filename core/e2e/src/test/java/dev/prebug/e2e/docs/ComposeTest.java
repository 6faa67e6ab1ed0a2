package dev.prebug.e2e.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.prebug.e2e.Environment;
import dev.prebug.e2e.EnvironmentDefinition;
import dev.prebug.e2e.logs.LogRules;
import dev.prebug.e2e.logs.LogSource;
import dev.prebug.e2e.system.Command;
import dev.prebug.e2e.system.HttpCall;
import dev.prebug.e2e.system.Probe;
import org.junit.jupiter.api.Test;

/** The declaration that the docs show. It is built but not started, since that needs Docker. */
class ComposeTest {
  static final class Compose implements EnvironmentDefinition {
    @Override
    public Environment environment() {
      return Environment.builder()
          .versioned("api", "web")
          .startWith(Command.of("docker", "compose", "up", "--detach"))
          .stopWith(Command.of("docker", "compose", "down"))
          .readyWhen("api", Probe.http(HttpCall.get("http://localhost:8080/health")))
          .readyWhen("kafka", Probe.tcp("localhost", 9092))
          .log(
              "compose",
              LogSource.command(
                  Command.of("docker", "compose", "logs", "--timestamps", "--since", "${SINCE}")))
          .build();
    }
  }

  @Test
  void describingAnEnvironmentStartsNothing() {
    assertThatCode(new Compose()::environment).doesNotThrowAnyException();
  }

  @Test
  void aTeamHasItsOwnRules() {
    LogRules rules =
        LogRules.builder()
            .category("payment", "PaymentException|card declined")
            .ignore("GET /favicon.ico")
            .failOn("StaleObjectStateException")
            .build();

    assertThat(rules.categoryOf("ERROR card declined")).isEqualTo("payment");
    assertThat(rules.isError("ERROR GET /favicon.ico", true)).isFalse();
    assertThat(rules.isError("WARN StaleObjectStateException", false)).isTrue();
  }
}
