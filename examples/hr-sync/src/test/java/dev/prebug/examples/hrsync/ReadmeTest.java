package dev.prebug.examples.hrsync;

import static dev.prebug.stubs.ServiceNowAssertions.assertThat;

import dev.prebug.core.http.Response;
import dev.prebug.stubs.ServiceNow;
import dev.prebug.stubs.ServiceNowTest;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

@ServiceNowTest // For your own scripts or export, add (load = "src/test/servicenow").
class ReadmeTest {
  @Test
  void theNightlyJobDeactivatesALeaver(ServiceNow sn) {
    sn.connect("https://hr.example.com", request -> Response.json(200, "{\"id\": \"007\"}"));
    sn.insert("sys_user", Map.of("employee_number", "007"));
    sn.addScript(
        "Leavers",
        """
        var request = new sn_ws.RESTMessageV2();
        request.setEndpoint('https://hr.example.com/leaver');
        request.setHttpMethod('GET');
        var user = new GlideRecord('sys_user');
        user.get('employee_number', JSON.parse(request.execute().getBody()).id);
        user.active = false;
        user.update();""");
    sn.schedule("Leavers", Duration.ofDays(1));

    sn.clock().advance(Duration.ofDays(1));

    assertThat(sn.table("sys_user")).row("employee_number", "007").has("locked_out", "true");
  }
}
