package dev.prebug.graph.api;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prebug.graph.GraphAssertions;
import org.junit.jupiter.api.Test;

class ApiResponseAssertTest {
  private final ApiResponseAssert response =
      GraphAssertions.assertThat(
          new ApiResponse(200, "{\"id\": 7, \"tags\": [\"a\"], \"idle\": true}"));

  @Test
  void passesOnTheSameJsonSaveWhatVaries() {
    response.hasStatus(200).hasJson("{\"idle\":true,\"tags\":[\"a\"],\"id\":1}", "/id");
  }

  @Test
  void saysWhereItDiffers() {
    assertThatThrownBy(() -> response.hasStatus(404)).hasMessageContaining("but got 200");
    assertThatThrownBy(() -> response.hasBody("{}")).isInstanceOf(AssertionError.class);
    assertThatThrownBy(() -> response.hasJson("{\"id\":7,\"tags\":[\"b\"],\"idle\":true}"))
        .hasMessageContaining("differs at /tags/0");
    assertThatThrownBy(() -> response.hasJson("{\"id\":7,\"tags\":[\"a\"],\"idle\":false}", "/id"))
        .hasMessageContaining("differs at /idle");
    assertThatThrownBy(() -> response.hasJson("{\"tags\":[\"a\"],\"idle\":true}", "/id"))
        .hasMessageContaining("differs at the top");
  }
}
