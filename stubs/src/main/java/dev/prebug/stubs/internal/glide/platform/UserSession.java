package dev.prebug.stubs.internal.glide.platform;

import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.js.Sandbox;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Who runs a transaction, and what it remembers while it lasts. */
public final class UserSession {
  public PlatformUser user;
  public @Nullable PlatformUser impersonator;
  public final boolean isInteractive;
  public final Map<String, String> clientData = new HashMap<>();
  public final Map<String, String> properties = new HashMap<>();

  /** Work that the transaction has started without waiting for it. */
  public final List<Runnable> atEnd = new ArrayList<>();

  private final Map<String, List<String>> messages = new HashMap<>();
  private final Map<String, StoredRow> beforeFirstWrite = new HashMap<>();

  private @Nullable Object scratchpad;
  private @Nullable ZoneId zone;
  @Nullable SessionFormats formats;

  /** Overrides glide.invalid_query.returns_no_rows, if a script has set it. */
  public @Nullable Boolean isStrictQuery;

  /** Whether rules run at all, whatever a record says. */
  public boolean runsRules = true;

  UserSession(PlatformUser user, boolean isInteractive) {
    this.user = user;
    this.isInteractive = isInteractive;
  }

  SessionFormats formats(Platform platform) {
    if (formats == null) {
      formats = SessionFormats.of(platform, zone, user);
    }
    return formats;
  }

  /** Gives the session a zone of its own, or with null the user's again. */
  public void setZone(@Nullable ZoneId own) {
    zone = own;
    formats = null;
  }

  /** Does some work as if the session had another zone. */
  public <T> T inZone(ZoneId other, Supplier<T> work) {
    ZoneId own = zone;
    setZone(other);
    try {
      return work.get();
    } finally {
      setZone(own);
    }
  }

  public List<String> messages(String kind) {
    return messages.computeIfAbsent(kind, key -> new ArrayList<>());
  }

  /** Returns the object that all rules of the transaction share as g_scratchpad. */
  public Object scratchpad(Sandbox sandbox) {
    if (scratchpad == null) {
      scratchpad = sandbox.toGuest(Map.of());
    }
    return scratchpad;
  }

  public void flushMessages() {
    messages.clear();
  }

  /** Returns a row as it was before this transaction first updated it. */
  public StoredRow firstSeen(StoredRow row) {
    return beforeFirstWrite.computeIfAbsent(row.sysId(), key -> row);
  }
}
