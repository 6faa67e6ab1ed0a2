package dev.prebug.stubs.internal.glide.record;

import static java.util.Objects.requireNonNullElse;

import dev.prebug.core.journal.ObservationKind;
import dev.prebug.stubs.internal.db.rows.DatabaseHost;
import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.db.schema.Column;
import dev.prebug.stubs.internal.db.schema.TableSchema;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.internal.glide.platform.SystemLog;
import dev.prebug.stubs.internal.glide.platform.SystemProperties;
import dev.prebug.stubs.load.Skipped;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives the database what it needs from the instance, and passes on what it reports. */
public final class GlideDatabaseHost implements DatabaseHost {
  private final Platform platform;
  private @Nullable List<String> droppedTerms;

  public GlideDatabaseHost(Platform platform) {
    this.platform = platform;
  }

  /** Runs a query only to see whether the platform would drop any of its terms. */
  boolean dropsNoTerm(Runnable query) {
    List<String> dropped = new ArrayList<>();
    droppedTerms = dropped;
    try {
      query.run();
      return dropped.isEmpty();
    } finally {
      droppedTerms = null;
    }
  }

  @Override
  public Instant now() {
    return platform.now();
  }

  @Override
  public ZoneId zone() {
    return platform.zone();
  }

  @Override
  public String show(String stored) {
    return platform.formats().show(stored);
  }

  @Override
  public void storeLog() {
    platform.service(SystemLog.class).store();
  }

  @Override
  public String newSysId() {
    return platform.newSysId();
  }

  @Override
  public String userName() {
    return platform.userName();
  }

  @Override
  public @Nullable String evaluate(String script) {
    return platform.evaluate(script);
  }

  @Override
  public List<String> evaluateAll(String script) {
    return platform.evaluateAll(script);
  }

  @Override
  public @Nullable String evaluateDefault(String script, StoredRow current) {
    var record = new GlideRecord(platform, current.table());
    record.showAsEdited(null, current);
    return platform.evaluate(script, new HashMap<>(Map.of("current", record)));
  }

  @Override
  public RuntimeException notModelled(String what, String hint) {
    return platform.notModelled(what, hint);
  }

  @Override
  public @Nullable Column computed(TableSchema table, String expression) {
    return platform.service(ComputedColumns.class).find(table, expression);
  }

  @Override
  public void lacksField(TableSchema table, String field) {
    for (Skipped entry : platform.export().skipped().getOrDefault("sys_dictionary", List.of())) {
      if (table.lineage().stream().anyMatch(name -> entry.name().equals(name + "." + field))) {
        throw platform.notModelled(
            "The field " + entry.name(),
            "It was skipped: %s. To treat it as plain text, add .declare(table(\"%s\").field(\"%s\"))"
                .formatted(entry.reason(), table, field));
      }
    }
  }

  @Override
  public void queryReaches(TableSchema table) {
    if (TableAccess.isUnreadable(platform.sandbox(), table)) {
      platform.assume(PlatformAssumptions.QUERY_ACROSS_SCOPES);
    }
  }

  @Override
  public void droppedTerm(String table, String term, String reason) {
    if (droppedTerms != null) {
      droppedTerms.add(term);
    } else {
      platform.observe(ObservationKind.QUERY_TERM_DROPPED, table, term + ": " + reason);
    }
  }

  @Override
  public void truncated(String table, String field, String value, String kept) {
    platform.journal().secrets().addCut(value, kept.length());
    platform.observe(
        ObservationKind.VALUE_TRUNCATED,
        table + "." + field,
        "%s characters were cut to %s: '%s'".formatted(value.length(), kept.length(), kept));
  }

  @Override
  public void storedConfidential(StoredRow row) {
    for (Column column : row.table().confidential) {
      keepSecret(column.name(), row.get(column), column.isPassword());
    }
    if (row.table().name().equals("sys_properties")) {
      keepSecret(
          String.valueOf(row.get("name")),
          row.get("value"),
          String.valueOf(row.get("type")).startsWith("password"));
      platform.service(SystemProperties.class).written(row.text("name"), row.text("value"));
    }
  }

  private void keepSecret(String name, @Nullable String value, boolean isPassword) {
    if (value != null && isPassword) {
      platform.journal().secrets().add(value);
    } else if (value != null) {
      platform.journal().secrets().addIfSecret(name, value);
    }
  }

  @Override
  public void assume(String statement) {
    platform.assume(statement);
  }

  @Override
  public boolean invalidQueryReturnsNoRows() {
    var properties = platform.service(SystemProperties.class);
    return requireNonNullElse(
        platform.session().isStrictQuery,
        "true".equals(properties.get("glide.invalid_query.returns_no_rows")));
  }
}
