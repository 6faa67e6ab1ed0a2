package dev.prebug.stubs.internal.glide.importset;

import static java.util.Objects.requireNonNullElse;

import dev.prebug.core.journal.Entry.Log.Level;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.SystemProperties;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The state of a GlideImportLog: the {@code log} of transform scripts. */
final class ImportLog {
  @Nullable String run;

  private final String source;

  ImportLog(String source) {
    this.source = source;
  }

  void error(Platform platform, String message) {
    write(platform, Level.ERROR, message, null);
  }

  /** Writes to the journal and to import_log, which takes information only if it is told to. */
  void write(Platform platform, Level level, String message, @Nullable String from) {
    platform.log(level, message);
    var properties = platform.service(SystemProperties.class);
    int rank = level == Level.ERROR ? 2 : level == Level.WARN ? 1 : 0;
    int least =
        Math.max(
            "true".equals(properties.get("glide.importlog.log_to_table")) ? 0 : 1,
            List.of("INFO", "WARNING", "ERROR")
                .indexOf(String.valueOf(properties.get("com.glide.import_set.importlog_level"))));
    if (rank >= least) {
      platform
          .db()
          .put(
              platform.db().table("import_log"),
              Map.of(
                  "message",
                  message,
                  "source",
                  requireNonNullElse(from, source),
                  "level",
                  String.valueOf(rank),
                  "run_history",
                  requireNonNullElse(run, "")));
    }
  }
}
