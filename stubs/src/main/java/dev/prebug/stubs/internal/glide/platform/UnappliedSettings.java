package dev.prebug.stubs.internal.glide.platform;

import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.db.schema.TableSchema;
import dev.prebug.stubs.load.internal.UnrunLogic.OnUse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Holds back the failure for a setting that is not applied until the moment when it would act. */
public final class UnappliedSettings {
  // What the platform does and we do not, by the name that waives it.
  public static final String ROW_SIZE = "maximum row size";
  public static final String CONTAINMENT = "containment rules";
  public static final String SANITIZER = "HTML sanitizer";
  public static final String CURRENCIES = "currency conversion";
  public static final String QUOTA = "transaction quota";
  public static final String MAIL_SCRIPTS = "missing mail scripts";
  public static final String COLUMN_NAMES = "column mapping by label";
  public static final String CONCURRENT_IMPORTS = "concurrent imports";
  public static final String RELATED_ENTRIES = "related entries";
  public static final String DOT_WALKS = "dot-walk access";
  public static final String MID_PAYLOAD = "MID payload size";
  public static final String SCHEMA_CHANGES = "schema changes";
  static final String CALLERS = "caller restrictions";
  static final String PROPERTIES = "sys_properties";

  private static final Set<String> NAMES =
      Set.of(
          ROW_SIZE,
          CONTAINMENT,
          SANITIZER,
          CURRENCIES,
          QUOTA,
          MAIL_SCRIPTS,
          COLUMN_NAMES,
          CONCURRENT_IMPORTS,
          RELATED_ENTRIES,
          DOT_WALKS,
          MID_PAYLOAD,
          SCHEMA_CHANGES,
          CALLERS,
          PROPERTIES);

  private final Platform platform;
  private final Map<String, List<Runnable>> checks = new HashMap<>();
  private final Set<String> waived = new HashSet<>();

  UnappliedSettings(Platform platform) {
    this.platform = platform;
  }

  /** Adds a check for one of the moments of {@code UnrunLogic.OnUse}, or for a table's writes. */
  public void at(String moment, Runnable check) {
    checks.computeIfAbsent(moment, key -> new ArrayList<>()).add(check);
  }

  /** Runs the checks that wait for a moment. */
  public void reach(String moment) {
    if (!checks.isEmpty()) {
      List.copyOf(checks.getOrDefault(moment, List.of())).forEach(Runnable::run);
    }
  }

  /** Runs the checks that wait for a loaded record's row to be used. */
  public void reach(StoredRow row) {
    reach(OnUse.row(row.sysId()).moment());
  }

  /** Runs the checks that wait for a write to a table or one of its ancestors. */
  public void reachWrite(TableSchema table) {
    if (!checks.isEmpty()) {
      table.lineage().forEach(this::reach);
    }
  }

  /** Tells whether a waiver of this name means something, whatever is loaded. */
  public static boolean isName(String name) {
    return NAMES.contains(name) || PlatformProperties.isPlatforms(name);
  }

  public void waive(String name) {
    waived.add(name);
  }

  public boolean isWaived(String name) {
    return waived.contains(name);
  }

  /** Fails the test, unless it has waived something that the platform would do here. */
  public void requireWaiver(String name, String what, String why) {
    if (!isWaived(name)) {
      throw platform.notModelled(
          what, "%s. To go without that: sn.waive(\"%s\").".formatted(why, name));
    }
  }
}
