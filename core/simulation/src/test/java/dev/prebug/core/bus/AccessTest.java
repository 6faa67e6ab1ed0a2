package dev.prebug.core.bus;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.prebug.core.http.Request;
import dev.prebug.core.http.Response;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class AccessTest extends BusFixture {
  // Signed outside Java, with Python's hmac module. They expire at 09:00 on the fixture's day.
  private static final String UPPER_CASE_HEX =
      "SharedAccessSignature sr=https%3A%2F%2Fshop.servicebus.windows.net%2FOrders"
          + "&sig=Ni1cXWzBYSEsFM2EK7%2BDSd2iMazBiwDAgTnnA5%2BF5yE%3D&se=1772442000&skn=listen";
  private static final String LOWER_CASE_HEX =
      "SharedAccessSignature sr=https%3a%2f%2fshop.servicebus.windows.net%2forders"
          + "&sig=ccqEqfIq2S4QZ9L8F5Fnd7RzHUR2r5K8g%2BbIGxUH1oQ%3D&se=1772442000&skn=listen";
  private static final String SIGNED_WITH_THE_DECODED_KEY =
      "SharedAccessSignature sr=https%3A%2F%2Fshop.servicebus.windows.net%2F"
          + "&sig=XOBHoa9sWyGKGlzjeBqlRYbfNNaVXaTYqX06kdwwzss%3D&se=1772442000&skn=listen";
  private static final String FOR_A_PREFIX_OF_THE_NAME =
      "SharedAccessSignature sr=https%3A%2F%2Fshop.servicebus.windows.net%2FOrd"
          + "&sig=Z8hCCv9j39pDZaQc%2Fb%2FJeCj1a%2Fhey3AtHjqnVI58Sus%3D&se=1772442000&skn=listen";
  private static final String FOR_ANOTHER_NAMESPACE =
      "SharedAccessSignature sr=https%3A%2F%2Fother.servicebus.windows.net%2F"
          + "&sig=lWgSwvsR5Wl3xryz18KsuSMuzeit62pRiCgO8NUlfTQ%3D&se=1772442000&skn=listen";

  AccessTest() {
    bus.sharedAccessKey("listen", "c2VjcmV0", Right.LISTEN)
        .application("app", "s+cret", Right.LISTEN);
  }

  @Test
  void aSignatureCoversTheResourceAsItArrived() {
    assertThat(receive(UPPER_CASE_HEX).status()).isEqualTo(204);
    assertThat(receive(LOWER_CASE_HEX).status()).isEqualTo(204);
  }

  @Test
  void aSasTokenExpires() {
    clock.advance(Duration.ofSeconds(3599));
    assertThat(receive(UPPER_CASE_HEX).status()).isEqualTo(204);
    clock.advance(Duration.ofSeconds(1));
    assertRefused(receive(UPPER_CASE_HEX), "ExpiredToken");
  }

  @Test
  void aWrongTokenIsRefusedWithItsCause() {
    assertRefused(receive(SIGNED_WITH_THE_DECODED_KEY), "InvalidSignature");
    assertRefused(receive(UPPER_CASE_HEX.replace("se=1", "se=2")), "InvalidSignature");
    assertRefused(receive(FOR_A_PREFIX_OF_THE_NAME), "InvalidAudience");
    assertRefused(receive(FOR_ANOTHER_NAMESPACE), "InvalidAudience");
    assertRefused(receive("SharedAccessSignature sr=%"), "MalformedToken");
    assertRefused(receive(""), "MissingToken");
  }

  @Test
  void aKeyGivesOnlyItsRightsAndItsTopic() {
    bus.createTopic("other").sharedAccessKey("other", "k", Right.MANAGE);

    assertRefused(
        bus.answer(
            Request.of("POST", topic.address() + "/messages")
                .withHeader("Authorization", UPPER_CASE_HEX)),
        "Unauthorized access. 'Send' claim");
    assertRefused(receive(bus.sasToken("other", Duration.ofHours(1))), "InvalidSignature");
  }

  @Test
  void aRefusedTokenGetsInOnceItsKeyIsAdded() {
    String token = UPPER_CASE_HEX.replace("skn=listen", "skn=later");
    assertRefused(receive(token), "InvalidSignature");

    bus.sharedAccessKey("later", "c2VjcmV0", Right.LISTEN);

    assertThat(receive(token).status()).isEqualTo(204);
  }

  @Test
  void authorisationComesBeforeExistence() {
    Request misspelt =
        Request.of("POST", bus.address() + "/ordres/subscriptions/billing/messages/head");

    assertRefused(
        bus.answer(misspelt.withHeader("Authorization", UPPER_CASE_HEX)), "InvalidAudience");
  }

  @Test
  void aGrantedBearerTokenLastsAnHour() throws IOException {
    String token = grant("s%2Bcret", "https://servicebus.azure.net/.default");
    assertThat(receive(token).status()).isEqualTo(204);
    assertThat(journal.assumptions()).isEmpty();

    clock.advance(Duration.ofHours(1));

    assertRefused(receive(token), "ExpiredToken");
    assertThat(receive(bus.bearerToken("app", Duration.ofMinutes(1))).status()).isEqualTo(204);
    assertThat(journal.assumptions()).singleElement().asString().contains("bearer");
  }

  @Test
  void aWrongScopeOrSecretDoesNotGetIn() throws IOException {
    assertRefused(
        receive(grant("s%2Bcret", "https://graph.microsoft.com/.default")), "InvalidAudience");
    assertRefused(receive("Bearer made.up.token"), "InvalidSignature");
    assertThat(requestToken("s+cret", "https://servicebus.azure.net/.default").body())
        .contains("invalid_client");
  }

  private String grant(String secret, String scope) throws IOException {
    JsonNode granted = new ObjectMapper().readTree(requestToken(secret, scope).body());
    return granted.get("token_type").asText() + " " + granted.get("access_token").asText();
  }

  private Response requestToken(String secret, String scope) {
    return bus.tokenEndpoint()
        .answer(
            Request.of("POST", "/tenant/oauth2/v2.0/token")
                .withBody(
                    "grant_type=client_credentials&client_id=app&client_secret="
                        + secret
                        + "&scope="
                        + scope));
  }

  private Response receive(String authorization) {
    return bus.answer(
        Request.of("POST", billing.address() + "/messages/head?timeout=0")
            .withHeader("Authorization", authorization));
  }

  private static void assertRefused(Response response, String cause) {
    assertThat(response.status()).isEqualTo(401);
    assertThat(response.body())
        .startsWith("<Error><Code>401</Code><Detail>" + cause)
        .endsWith("</Detail></Error>");
  }
}
