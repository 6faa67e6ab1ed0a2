package dev.prebug.stubs.glide.internal;

import dev.prebug.stubs.store.internal.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Who runs a transaction, and what it remembers while it lasts. */
final class Session {
  User user;
  @Nullable User impersonator;
  final boolean isInteractive;
  final Map<String, String> clientData = new HashMap<>();
  final Map<String, String> properties = new HashMap<>();
  private final Map<String, List<String>> messages = new HashMap<>();
  private final Map<String, Row> beforeFirstWrite = new HashMap<>();

  Session(User user, boolean isInteractive) {
    this.user = user;
    this.isInteractive = isInteractive;
  }

  List<String> messages(String kind) {
    return messages.computeIfAbsent(kind, key -> new ArrayList<>());
  }

  void flushMessages() {
    messages.clear();
  }

  /** Returns a row as it was before this transaction first updated it. */
  Row firstSeen(Row row) {
    return beforeFirstWrite.computeIfAbsent(row.sysId(), key -> row);
  }
}
