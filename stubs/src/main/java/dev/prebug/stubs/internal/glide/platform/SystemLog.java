package dev.prebug.stubs.internal.glide.platform;

import static java.util.Objects.requireNonNull;

import dev.prebug.core.journal.Entry;
import dev.prebug.core.journal.Entry.Log.Level;
import dev.prebug.stubs.internal.db.schema.StoredDates;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The scripts' log lines as rows of syslog. Until that table is used, only their places in the
 * journal are kept, so that a long run's log takes no more room than it does there.
 */
public final class SystemLog {
  private record Author(String source, String user) {}

  private final Platform platform;
  private final BitSet pending = new BitSet();

  /** Who wrote the lines from each place in the journal onwards. */
  private final NavigableMap<Integer, Author> authors = new TreeMap<>();

  public SystemLog(Platform platform) {
    this.platform = platform;
  }

  /** Writes a line to the journal, and marks it for the table. */
  public void write(Level level, String text, String source) {
    int place = platform.journal().size();
    platform.log(level, text);
    if (level != Level.DEBUG) {
      pending.set(place);
      var author = new Author(source, platform.userName());
      if (authors.isEmpty() || !authors.lastEntry().getValue().equals(author)) {
        authors.put(place, author);
      }
    }
  }

  /** Stores the lines that are not rows yet. */
  public void store() {
    if (pending.isEmpty()) {
      return;
    }
    platform.unapplied().reach(PlatformProperties.LOG);
    int[] places = pending.stream().toArray();
    pending.clear();
    List<Entry> entries = platform.journal().entriesFrom(places[0]);
    for (int place : places) {
      if (entries.get(place - places[0]) instanceof Entry.Log line) {
        Author author = requireNonNull(authors.floorEntry(place)).getValue();
        platform
            .db()
            .put(
                platform.db().table("syslog"),
                Map.of(
                    "message",
                    line.text(),
                    "source",
                    author.source,
                    "level",
                    line.level() == Level.ERROR ? "2" : line.level() == Level.WARN ? "1" : "0",
                    "sys_created_on",
                    StoredDates.format(line.time()),
                    "sys_created_by",
                    author.user));
      }
    }
  }
}
