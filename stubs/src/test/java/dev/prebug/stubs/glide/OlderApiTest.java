package dev.prebug.stubs.glide;

import dev.prebug.core.http.Response;
import dev.prebug.stubs.InstanceFixture;
import org.junit.jupiter.api.Test;

class OlderApiTest extends InstanceFixture {
  @Test
  void glideHttpRequestIsRoutedLikeARestMessage() {
    sn.connect(
        "https://hr.example.com",
        request ->
            Response.of(201)
                .withBody(
                    String.join(
                        " ",
                        request.method(),
                        request.uri().getQuery(),
                        request.headers().first("X-Id").orElse(""),
                        request.body())));

    expect(
        "var r = new GlideHTTPRequest('https://hr.example.com/x'); r.addParameter('a', 1); r.addHeader('X-Id', '7'); var a = r.post('${kept}'); a.getStatusCode() + ' ' + a.getBody()",
        "201 POST a=1 7 ${kept}");
  }

  @Test
  void aSessionKeepsPropertiesAndAUserPreferences() {
    expect(
        "var s = gs.getSession(); s.putProperty('a', 'b'); var seen = s.getProperty('a'); s.clearProperty('a'); [seen, s.getProperty('a') === null]",
        "b,true");
    expect("gs.getUser().setPreference('rows', '50'); gs.getPreference('rows')", "50");
  }

  @Test
  void niceErrorThrows() {
    expect(
        "try { NiceError.raise('Too many keys') } catch (e) { [e instanceof NiceError, e.message] }",
        "true,Too many keys");
  }
}
