package dev.prebug.stubs.docs;

import static dev.prebug.stubs.BusinessRule.Operation.UPDATE;
import static dev.prebug.stubs.ServiceNowAssertions.assertThat;
import static dev.prebug.stubs.store.TableDefinition.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.prebug.clock.Schedule;
import dev.prebug.core.http.Request;
import dev.prebug.stubs.BusinessRule;
import dev.prebug.stubs.ServiceNow;
import dev.prebug.stubs.ServiceNowExtension;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalTime;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class InstancePageTest {
  @RegisterExtension
  static final ServiceNowExtension INSTANCE =
      ServiceNowExtension.of(
          builder ->
              builder
                  .load(Path.of("src/test/servicenow"))
                  .declare(table("sys_user").field("u_private_email")));

  @Test
  void declaresWhatSetsPlainFilesOff(ServiceNow sn) {
    sn.schedule("NightlyReport", Schedule.daily(LocalTime.of(2, 0)))
        .addRule(
            BusinessRule.after("sys_user", "AnnounceLeaver")
                .on(UPDATE)
                .when("activeCHANGESTOfalse"))
        .addScriptAction("user.left", "ClearPrivateEmail")
        .addResource("GET", "/api/acme/hr/users/{number}", "GetUser");

    String id =
        sn.insert("sys_user", Map.of("employee_number", "7", "u_private_email", "a@example.com"));
    sn.update("sys_user", id, Map.of("active", false));
    sn.clock().advance(Duration.ofDays(1));

    assertThat(sn.table("sys_user")).row("employee_number", "7").hasEmpty("u_private_email");
    assertThat(sn).hasLogged("0 active users");
    assertThat(sn.answer(Request.of("GET", "/api/acme/hr/users/7")).body())
        .isEqualTo("{\"result\":{\"lockedOut\":\"true\"}}");
  }

  @Test
  void showsASilentMiss(ServiceNow sn) {
    sn.insert("sys_user", Map.of("employee_number", "0018575400"));
    sn.eval("new GlideRecord('sys_user').get('employee_number', 18575400)");

    assertThat(sn)
        .observations()
        .singleElement()
        .satisfies(
            miss -> {
              assertThat(miss.subject()).isEqualTo("sys_user.employee_number");
              assertThat(miss.example()).contains("0018575400");
            });
  }
}
