package dev.prebug.stubs.glide.internal;

/** The state of a GlideScriptableInputStream. */
final class ContentStream {
  final byte[] bytes;

  ContentStream(byte[] bytes) {
    this.bytes = bytes;
  }
}
