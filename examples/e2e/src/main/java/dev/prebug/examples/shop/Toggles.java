package dev.prebug.examples.shop;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** Feature toggles from Unleash's client API, cached for a second as an SDK would cache them. */
final class Toggles {
  private static final long CACHE_NANOS = Duration.ofSeconds(1).toNanos();

  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final ObjectMapper json = new ObjectMapper();
  private final HttpRequest request;
  private final Map<String, Boolean> cache = new HashMap<>();
  private long fetchedAt = System.nanoTime() - CACHE_NANOS;

  Toggles(String unleashUrl, String token) {
    request =
        HttpRequest.newBuilder(URI.create(unleashUrl + "/api/client/features"))
            .header("Authorization", token)
            .build();
  }

  synchronized boolean isOn(String name) {
    if (System.nanoTime() - fetchedAt >= CACHE_NANOS) {
      String body = client.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join().body();
      try {
        for (JsonNode feature : json.readTree(body).required("features")) {
          cache.put(feature.path("name").asText(), feature.path("enabled").asBoolean());
        }
      } catch (JsonProcessingException e) {
        throw new UncheckedIOException(e);
      }
      fetchedAt = System.nanoTime();
    }
    return cache.getOrDefault(name, false);
  }
}
