package dev.prebug.stubs.internal.glide.cmdb;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.db.schema.Column;
import dev.prebug.stubs.internal.db.schema.TableSchema;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.UnappliedSettings;
import dev.prebug.support.JsonText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One item of an identification payload, and what has become of it. */
final class PayloadItem {
  /**
   * A row that goes with an item, such as a serial number.
   *
   * @param key what tells it from the item's other rows in the table
   * @param owner the field that refers to the item, if the rule names it
   */
  record Related(
      TableSchema table,
      Map<String, String> values,
      Map<String, String> key,
      @Nullable String owner) {}

  /** What related rows are told apart by when the test goes without the entries of a stock rule. */
  private static final Set<String> USUAL_KEYS =
      Set.of("serial_number", "serial_number_type", "mac_address", "key", "software", "name");

  final JsonNode json;
  final TableSchema table;
  final IdentificationRule rule;
  final Map<String, String> values;
  final List<Related> related = new ArrayList<>();
  final List<Map<String, Object>> attempts = new ArrayList<>();
  final List<Map<String, Object>> errors = new ArrayList<>();
  final List<String> relatedSysIds = new ArrayList<>();
  final List<Integer> indices = new ArrayList<>();
  @Nullable PayloadItem host;
  @Nullable PayloadItem mergedInto;
  @Nullable String skippedChange;
  @Nullable String sysId;
  @Nullable String operation;
  String className;

  PayloadItem(Platform platform, JsonNode json, int index, boolean mergesDuplicates) {
    this.json = json;
    indices.add(index);
    className = json.path("className").asText();
    table = platform.db().table(className);
    rule = IdentificationRule.of(platform, table);
    values = valuesOf(platform, table, json);
    for (String kind : List.of("Lookup", "Related")) {
      boolean isLookup = kind.equals("Lookup");
      Set<List<?>> seen = new HashSet<>();
      for (JsonNode member : json.path(kind.toLowerCase(Locale.ROOT))) {
        TableSchema other = platform.db().table(member.path("className").asText());
        Map<String, String> given = valuesOf(platform, other, member);
        Related row = isLookup ? lookupRow(other, given) : relatedRow(platform, other, given);
        if (row == null) {
          fail(
              "IDENTIFICATION_RULE_FOR_" + (isLookup ? "LOOKUP" : "RELATED_ITEM") + "_MISSING",
              "Identity Rule for table [%s] missing %s Rule for class [%s]"
                  .formatted(rule.table(), kind, other));
        } else if (seen.add(List.of(other, row.key)) || mergesDuplicates) {
          related.add(row);
        } else {
          fail(
              "DUPLICATE_" + kind.toUpperCase(Locale.ROOT) + "_PAYLOAD",
              "Found duplicate %s items in the payload index %s using fields %s"
                  .formatted(kind, index, row.key.keySet()));
        }
      }
    }
  }

  private @Nullable Related lookupRow(TableSchema other, Map<String, String> given) {
    for (IdentificationRule.Attributes entry : rule.entries()) {
      if (entry.lookupTable() != null && other.isA(entry.lookupTable())) {
        return new Related(other, given, entry.key(given).orElse(given), null);
      }
    }
    return null;
  }

  private @Nullable Related relatedRow(
      Platform platform, TableSchema other, Map<String, String> given) {
    if (rule.related() == null) {
      platform
          .unapplied()
          .requireWaiver(
              UnappliedSettings.RELATED_ENTRIES,
              "A related row in " + other + " under the stock " + rule.name(),
              "An instance needs a row of cmdb_related_entry for it. Load or insert that, with its cmdb_identifier");
      Map<String, String> key = new LinkedHashMap<>(given);
      key.keySet().retainAll(USUAL_KEYS);
      return new Related(other, given, key.isEmpty() ? given : key, null);
    }
    for (StoredRow entry : rule.related()) {
      if (other.isA(entry.text("table"))) {
        return new Related(
            other,
            given,
            IdentificationRule.Attributes.of(entry, null).key(given).orElse(given),
            entry.get("referenced_field"));
      }
    }
    return null;
  }

  private static Map<String, String> valuesOf(Platform platform, TableSchema table, JsonNode json) {
    Map<String, String> values = new LinkedHashMap<>();
    json.path("values")
        .properties()
        .forEach(
            it -> values.put(it.getKey(), it.getValue().isNull() ? "" : it.getValue().asText()));
    for (Map.Entry<String, JsonNode> shown : json.path("display_values").properties()) {
      Column column = platform.db().column(table, shown.getKey());
      String sysId =
          column == null ? null : platform.db().referenceTo(column, shown.getValue().asText());
      if (sysId == null) {
        throw platform.notModelled(
            "Creating the row for the display value %s of %s.%s"
                .formatted(shown.getValue(), table, shown.getKey()),
            "Insert it first.");
      }
      values.put(shown.getKey(), sysId);
    }
    values.remove("sys_class_name");
    return values;
  }

  /** Returns the sets of values by which an entry of the rule could find this item. */
  List<Map<String, String>> keys(IdentificationRule.Attributes entry) {
    Stream<Map<String, String>> given =
        entry.lookupTable() == null
            ? Stream.of(values)
            : related.stream()
                .filter(row -> row.table.isA(requireNonNull(entry.lookupTable())))
                .map(Related::values);
    return given.flatMap(all -> entry.key(all).stream()).distinct().toList();
  }

  /** Returns what tells this item from others of the payload, or nothing if it cannot be found. */
  List<?> identity() {
    if (!values.getOrDefault("sys_id", "").isEmpty()) {
      return List.of(values.get("sys_id"));
    }
    for (IdentificationRule.Attributes entry : rule.entries()) {
      List<Map<String, String>> keys = keys(entry);
      if (!keys.isEmpty()) {
        return List.of(rule.table(), keys);
      }
    }
    String key = sourceInfo("source_native_key");
    return key.isEmpty() ? List.of() : List.of(sourceInfo("source_name"), key);
  }

  void merge(PayloadItem duplicate) {
    duplicate.mergedInto = this;
    values.putAll(duplicate.values);
    duplicate.related.stream().filter(row -> !related.contains(row)).forEach(related::add);
    indices.addAll(duplicate.indices);
  }

  void abandon() {
    sysId = null;
    operation = null;
    if (errors.isEmpty()) {
      fail("ABANDONED", "Too many other errors");
    }
  }

  String sourceInfo(String name) {
    return json.path("sys_object_source_info").path(name).asText();
  }

  void fail(String error, String message) {
    errors.add(JsonText.object("error", error, "message", message));
  }

  Map<String, Object> result() {
    Map<String, Object> result = new LinkedHashMap<>(Map.of("className", className));
    if (operation != null) {
      result.put("operation", operation);
    }
    if (sysId != null || operation == null) {
      result.put("sysId", requireNonNullElse(sysId, "Unknown"));
    }
    result.putAll(
        JsonText.object(
            "relatedSysIds",
            relatedSysIds,
            "identificationAttempts",
            attempts,
            "errors",
            errors,
            "errorCount",
            errors.size(),
            "warningCount",
            0,
            "inputIndices",
            indices,
            "info",
            skippedChange == null ? List.of() : List.of(Map.of("code", skippedChange))));
    return result;
  }
}
