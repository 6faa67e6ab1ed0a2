package dev.prebug.stubs.internal.glide.cmdb;

import static java.util.Objects.requireNonNullElse;

import dev.prebug.stubs.internal.db.query.Query;
import dev.prebug.stubs.internal.db.query.QueryOperator;
import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.db.schema.TableSchema;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.support.JsonText;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the stored configuration item that an item of a payload stands for. */
final class ItemMatcher {
  private static final List<String> OWNER_FIELDS =
      List.of("cmdb_ci", "configuration_item", "installed_on");

  /** The default of glide.identification_engine.skip_duplicates.threshold. */
  private static final int MOST_DUPLICATES = 5;

  private final Platform platform;

  ItemMatcher(Platform platform) {
    this.platform = platform;
  }

  /**
   * Tries the source's own key, the sys_id and then each entry of the rule. The oldest match comes
   * first.
   */
  List<StoredRow> find(PayloadItem item, String source) {
    StoredRow known = sourceRow(item, source);
    List<StoredRow> found =
        platform.rows(
            item.table.root(),
            "sys_id",
            known != null ? known.get("target_sys_id") : item.values.get("sys_id"));
    item.attempts.add(
        JsonText.object(
            "identifierName",
            "",
            "attemptResult",
            found.isEmpty() ? "SKIPPED" : "MATCHED",
            "attributes",
            List.of()));
    for (IdentificationRule.Attributes entry : item.rule.entries()) {
      if (!found.isEmpty()) {
        break;
      }
      List<Map<String, String>> keys = item.keys(entry);
      found =
          mostFrequent(
              keys.stream()
                  .flatMap(key -> candidates(item, entry.lookupTable(), key).distinct())
                  .filter(row -> !isDuplicate(row) && isOnHost(item, row)));
      String outcome = found.isEmpty() ? "NO_MATCH" : "MATCHED";
      item.attempts.add(
          JsonText.object(
              "identifierName",
              item.rule.name(),
              "attemptResult",
              keys.isEmpty() ? "SKIPPED" : outcome,
              "attributes",
              entry.names(),
              "searchOnTable",
              requireNonNullElse(entry.lookupTable(), item.rule.table())));
    }
    if (found.size() > MOST_DUPLICATES) {
      item.fail(
          "MULTIPLE_DUPLICATE_RECORDS",
          "Found duplicate records in table [" + item.rule.table() + "]");
    }
    return found;
  }

  static boolean isDuplicate(StoredRow row) {
    return row.table().isA("cmdb_ci") && row.get("duplicate_of") != null;
  }

  /** Returns the items that fit the most lookup rows, the oldest first. */
  private static List<StoredRow> mostFrequent(Stream<StoredRow> matches) {
    Map<StoredRow, Integer> counts = new LinkedHashMap<>();
    matches.forEach(row -> counts.merge(row, 1, Integer::sum));
    int most = counts.values().stream().reduce(0, Math::max);
    counts.values().removeIf(count -> count < most);
    return counts.keySet().stream()
        .sorted(Comparator.comparing(row -> row.text("sys_created_on")))
        .toList();
  }

  /** Returns the row that ties the source's own key for an item to a configuration item. */
  @Nullable StoredRow sourceRow(PayloadItem item, String source) {
    return platform.rows("sys_object_source", "id", item.sourceInfo("source_native_key")).stream()
        .filter(row -> row.text("name").equals(sourceName(item, source)))
        .findFirst()
        .orElse(null);
  }

  static String sourceName(PayloadItem item, String source) {
    return item.sourceInfo("source_name").isEmpty() ? source : item.sourceInfo("source_name");
  }

  private Stream<StoredRow> candidates(
      PayloadItem item, @Nullable String lookup, Map<String, String> key) {
    if (lookup == null) {
      return matching(platform.db().table(item.rule.table()), key).stream();
    }
    TableSchema table = platform.db().table(lookup);
    return matching(table, key).stream()
        .flatMap(
            row -> platform.rows(item.rule.table(), "sys_id", row.get(ownerField(table))).stream());
  }

  List<StoredRow> matching(TableSchema table, Map<String, String> key) {
    var query = new Query(table);
    // Passed as lists, since plain text that starts with javascript: would be run.
    key.forEach(
        (field, value) ->
            query.add(field, QueryOperator.EQUALS, List.of(value.isEmpty() ? "NULL" : value)));
    return platform.read(platform.db().select(query));
  }

  /** A dependent item is unique only among those of its host. */
  private boolean isOnHost(PayloadItem item, StoredRow row) {
    PayloadItem host = item.host;
    return host == null
        || (host.sysId != null
            && (isRelated(row, "parent", "child", host.sysId)
                || isRelated(row, "child", "parent", host.sysId)));
  }

  private boolean isRelated(StoredRow row, String side, String otherSide, String other) {
    return platform.rows("cmdb_rel_ci", side, row.sysId()).stream()
        .anyMatch(relation -> other.equals(relation.get(otherSide)));
  }

  /** Returns the field by which a table's rows refer to their configuration item. */
  String ownerField(TableSchema table) {
    return OWNER_FIELDS.stream()
        .filter(name -> table.column(name) != null)
        .findFirst()
        .orElseThrow(
            () ->
                platform.notModelled(
                    "A lookup or related row in " + table,
                    "It needs one of the fields " + OWNER_FIELDS + "."));
  }
}
