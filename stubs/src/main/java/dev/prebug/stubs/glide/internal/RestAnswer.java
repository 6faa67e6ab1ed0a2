package dev.prebug.stubs.glide.internal;

import dev.prebug.core.http.Request;
import dev.prebug.core.http.Response;
import org.jspecify.annotations.Nullable;

/** The state of a RESTResponseV2. Without an answer, the status is 0 and there is a failure. */
record RestAnswer(
    @Nullable Request request,
    Response response,
    @Nullable String failure,
    @Nullable String attachment) {
  static RestAnswer none(String failure) {
    return new RestAnswer(null, Response.of(0), failure, null);
  }
}
