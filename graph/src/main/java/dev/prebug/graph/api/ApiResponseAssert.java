package dev.prebug.graph.api;

import com.fasterxml.jackson.databind.JsonNode;
import dev.prebug.graph.api.internal.ChangeLines;
import dev.prebug.graph.api.internal.JsonBodies;
import dev.prebug.support.JsonText;
import dev.prebug.support.secrets.Secrets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.AbstractAssert;

/** Assertions on what an API answered. Start with {@code GraphAssertions.assertThat}. */
public final class ApiResponseAssert extends AbstractAssert<ApiResponseAssert, ApiResponse> {
  /** Creates the assertions. */
  public ApiResponseAssert(ApiResponse actual) {
    super(actual, ApiResponseAssert.class);
  }

  /** Verifies the status. A failure shows the body. */
  public ApiResponseAssert hasStatus(int expected) {
    isNotNull();
    if (actual.status() != expected) {
      throw failureWithActualExpected(
          actual.status(),
          expected,
          "%nExpected the status %s, but got %s with the body%n  %s",
          expected,
          actual.status(),
          masked(actual.body()));
    }
    return this;
  }

  /** Verifies that the body is exactly this text. */
  public ApiResponseAssert hasBody(String expected) {
    isNotNull();
    if (!actual.body().equals(expected)) {
      throw failureWithActualExpected(
          masked(actual.body()),
          masked(expected),
          "%nExpected the body%n  %s%nbut got%n  %s",
          masked(expected),
          masked(actual.body()));
    }
    return this;
  }

  /**
   * Verifies that the body is this JSON, whatever its spacing and the order of its keys.
   *
   * <pre>{@code
   * // For the body {"id": 7, "name": "Ana"}, the first passes and the second fails.
   * assertThat(response).hasJson("{\"id\": 1, \"name\": \"Ana\"}", "/id");
   * assertThat(response).hasJson("{\"id\": 1, \"name\": \"Ana\"}");
   * }</pre>
   *
   * @param varying JSON pointers to values that must be there but may differ, in which {@code *}
   *     stands for any index
   */
  public ApiResponseAssert hasJson(String expected, String... varying) {
    return compareJson(expected, List.of(varying), false);
  }

  /** Does what {@link #hasJson} does, but lets the elements of every array come in any order. */
  public ApiResponseAssert hasJsonInAnyOrder(String expected, String... varying) {
    return compareJson(expected, List.of(varying), true);
  }

  private ApiResponseAssert compareJson(String expected, List<String> varying, boolean sorted) {
    isNotNull();
    JsonNode wanted =
        JsonText.parse(expected)
            .orElseThrow(
                () -> new IllegalArgumentException("The expected body is not JSON: " + expected));
    List<String> differences =
        JsonText.parse(actual.body())
            .map(
                found ->
                    JsonBodies.differences(
                        JsonBodies.comparable(wanted, varying, sorted),
                        JsonBodies.comparable(found, varying, sorted)))
            .orElse(varying.contains("") ? List.of() : List.of(""));
    if (!differences.isEmpty()) {
      throw failureWithActualExpected(
          masked(actual.body()),
          masked(expected.strip()),
          "%nExpected the JSON%n  %s%nbut got%n  %s%nwhich differs at %s",
          masked(expected.strip()),
          masked(actual.body()),
          differences.get(0).isEmpty() ? "the top" : differences.get(0));
    }
    return this;
  }

  /** Verifies that the request left the graph as it was. */
  public ApiResponseAssert hasNoChanges() {
    return hasChanges("");
  }

  /**
   * Verifies that the request made just these changes to the graph, one a line and in any order. A
   * value may be left open by its kind: {@code <string>}, {@code <number>}, {@code <date>}, {@code
   * <datetime>}, {@code <localdatetime>} and the like. {@code <datetime now+14d>} is about 14 days
   * from now, to within a day and a tenth of the distance.
   *
   * <pre>{@code
   * // For a request that raised n1.likes from 2 to 3, the first two pass and the last fails.
   * assertThat(response).hasChanges("set n1.likes = 3");
   * assertThat(response).hasChanges("set n1.likes = <number>");
   * assertThat(response).hasChanges("set n1.likes = 4");
   * }</pre>
   */
  public ApiResponseAssert hasChanges(String expected) {
    isNotNull();
    List<String> unexpected = new ArrayList<>(actual.changes());
    List<String> missing =
        ChangeLines.strikeOut(
            expected.lines().filter(line -> !line.isBlank()).map(String::strip).toList(),
            unexpected);
    if (!missing.isEmpty() || !unexpected.isEmpty()) {

      throw failure(
          "%nThe request did not change the graph as expected.%s",
          masked(
              Stream.concat(
                      missing.stream().map("\n  Missing:    "::concat),
                      unexpected.stream().map("\n  Unexpected: "::concat))
                  .collect(Collectors.joining())));
    }
    return this;
  }

  private static String masked(String text) {
    return new Secrets().mask(text);
  }
}
