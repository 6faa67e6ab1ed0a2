package dev.prebug.stubs.internal.glide.automation;

import dev.prebug.stubs.internal.db.schema.TableSchema;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import java.time.Duration;
import java.time.Instant;

/** Lists the assumption when a script reads history that an instance keeps differently. */
public final class KeptHistory implements WriteEngine {
  private final Platform platform;
  private final Instant firstCleanup;

  public KeptHistory(Platform platform) {
    this.platform = platform;
    firstCleanup = platform.now().plus(Duration.ofDays(7));
  }

  @Override
  public boolean watches(TableSchema table) {
    return false;
  }

  @Override
  public void querying(TableSchema table) {
    if (table.name().equals("sys_audit")) {
      platform.assume(PlatformAssumptions.NO_AUDIT);
    } else if (table.isA("sys_import_set_row") && platform.now().isAfter(firstCleanup)) {
      platform.assume(PlatformAssumptions.STAGING_KEPT);
    }
  }
}
