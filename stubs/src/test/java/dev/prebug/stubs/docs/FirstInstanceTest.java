package dev.prebug.stubs.docs;

import static dev.prebug.stubs.ServiceNowAssertions.assertThat;

import dev.prebug.clock.VirtualClock;
import dev.prebug.clock.VirtualTime;
import dev.prebug.core.http.Response;
import dev.prebug.stubs.ServiceNow;
import dev.prebug.stubs.ServiceNowTest;
import java.time.Duration;
import org.junit.jupiter.api.Test;

@VirtualTime(start = "2026-03-02T08:00", zone = "Europe/Oslo")
@ServiceNowTest // or load your own files: @ServiceNowTest(load = "src/test/servicenow")
class FirstInstanceTest {
  @Test
  void theHourlyJobCreatesTheUser(ServiceNow sn, VirtualClock clock) {
    sn.addScript(
        "Sync",
        """
        var request = new sn_ws.RESTMessageV2();
        request.setEndpoint('https://hr.example.com/people/7');
        request.setHttpMethod('GET');
        var user = new GlideRecord('sys_user');
        user.employee_number = '7';
        user.title = JSON.parse(request.execute().getBody()).title;
        user.insert();
        gs.info('Synced at ' + new GlideDateTime().getDisplayValue());
        """);
    sn.connect("https://hr.example.com", request -> Response.json(200, "{\"title\": \"Nurse\"}"));
    sn.schedule("Sync", Duration.ofHours(1));

    clock.advance(Duration.ofHours(1));

    assertThat(sn.table("sys_user")).row("employee_number", "7").has("title", "Nurse");
    assertThat(sn).hasLogged("Synced at 2026-03-02 09:00:00");
  }
}
