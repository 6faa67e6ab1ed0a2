package dev.prebug.stubs.internal.glide.cmdb;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.prebug.core.journal.ObservationKind;
import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.db.schema.Column;
import dev.prebug.stubs.internal.db.schema.StoredDates;
import dev.prebug.stubs.internal.db.schema.TableSchema;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.SystemProperties;
import dev.prebug.stubs.internal.glide.record.GlideRecord;
import dev.prebug.stubs.internal.glide.record.JavaWrites;
import dev.prebug.stubs.load.internal.UnrunLogic.OnUse;
import dev.prebug.support.JsonText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One pass of the identification engine, which matches the items of a payload and writes them. */
final class IdentificationRun {
  private static final List<String> SUMMARY_COUNTS =
      List.of(
          "insertedItem",
          "updatedItem",
          "unchangedItem",
          "skippedItem",
          "partialItem",
          "incompleteItem",
          "additionalInsertedItem",
          "error",
          "warning");

  private final Platform platform;
  private final ItemMatcher matcher;
  private final Payload payload;
  private final IdentificationOptions options;
  private final String source;
  private final boolean writes;

  IdentificationRun(
      Platform platform,
      JsonNode json,
      String source,
      IdentificationOptions options,
      boolean writes) {
    platform.unapplied().reach(OnUse.IDENTIFICATION);
    this.platform = platform;
    this.options = options;
    this.source = source;
    this.writes = writes;
    matcher = new ItemMatcher(platform);
    payload = new Payload(platform, json, options.mergesDuplicates());
  }

  /** Returns the result of the payload, as the members of the platform's JSON. */
  Map<String, Object> run() {
    if (options.commitsPartly() || !payload.hasError()) {
      payload.items.forEach(item -> commit(item, 0));
    }
    if (!options.commitsPartly() && !writes && payload.hasError()) {
      payload.items.forEach(PayloadItem::abandon);
    }
    Map<String, Object> result =
        new LinkedHashMap<>(
            JsonText.object(
                "items",
                payload.items.stream()
                    .filter(item -> item.mergedInto == null)
                    .map(PayloadItem::result)
                    .toList(),
                "additionalCommittedItems",
                List.of(),
                "relations",
                IntStream.range(0, payload.relations.size())
                    .mapToObj(this::commitRelation)
                    .toList(),
                "additionalCommittedRelations",
                List.of(),
                "hasError",
                payload.hasError(),
                "hasWarning",
                false));
    if (options.isOn("generate_summary")) {
      result.put("summary", summary());
    }
    return result;
  }

  private Map<String, Map<String, Integer>> summary() {
    Map<String, Map<String, Integer>> byClass = new LinkedHashMap<>();
    for (PayloadItem item : payload.items) {
      Map<String, Integer> counts =
          byClass.computeIfAbsent(item.className, name -> new LinkedHashMap<>());
      String outcome =
          switch (requireNonNullElse(item.operation, "")) {
            case "" -> "error";
            case "INSERT" -> "insertedItem";
            case "NO_CHANGE" -> "unchangedItem";
            default -> "updatedItem";
          };
      SUMMARY_COUNTS.forEach(
          name ->
              counts.merge(
                  name + "Count",
                  name.equals(outcome) && item.mergedInto == null ? 1 : 0,
                  Integer::sum));
    }
    return byClass;
  }

  /** Writes an item after its host. */
  private void commit(PayloadItem item, int depth) {
    if (item.operation != null || !item.errors.isEmpty()) {
      return;
    }
    if (item.mergedInto != null) {
      commit(item.mergedInto, depth + 1);
      item.sysId = item.mergedInto.sysId;
      item.operation = item.mergedInto.operation;
      return;
    }
    PayloadItem host = item.host;
    if (host != null) {
      if (depth < 2 * payload.items.size()) {
        commit(host, depth + 1);
      }
      if (host.operation == null) {
        item.fail("ABANDONED", "The item that it depends on has an error");
        return;
      }
    }
    List<StoredRow> found = matcher.find(item, source);
    StoredRow match = found.isEmpty() ? null : found.get(0);
    GlideRecord record =
        match == null ? new GlideRecord(platform, item.table) : GlideRecord.at(platform, match);
    String change = match == null ? null : changeOfClass(item, match.table());
    if (!item.errors.isEmpty()) {
      return;
    }
    if (match != null && change != null) {
      record = GlideRecord.at(platform, writes ? reclassify(record, item.table) : match);
    }
    for (Map.Entry<String, String> value : item.values.entrySet()) {
      // A field of the payload's class is lost if the item keeps another class.
      if (!value.getKey().matches("last_discovered|sys_id")
          && (item.table.column(value.getKey()) == null
              || record.table.column(value.getKey()) != null)) {
        record.set(value.getKey(), value.getValue());
      }
    }
    for (Column column : match == null ? item.table.columns() : List.<Column>of()) {
      if (column.isMandatory() && column.defaultValue() == null && record.get(column) == null) {
        item.fail(
            "REQUIRED_ATTRIBUTE_EMPTY",
            "Missing mandatory field [%s] in table [%s]".formatted(column.name(), item.table));
        return;
      }
    }
    String operation =
        match == null
            ? "INSERT"
            : requireNonNullElse(change, record.changes() ? "UPDATE" : "NO_CHANGE");
    item.className = record.table.name();
    if (!writes) {
      item.sysId = match == null ? null : match.sysId();
      item.operation = operation;
    } else {
      save(item, record, operation);
      if (found.size() > 1) {
        markDuplicates(item, found);
      }
    }
  }

  private void markDuplicates(PayloadItem item, List<StoredRow> found) {
    platform.observe(
        ObservationKind.COALESCE_MATCHED_SEVERAL_ROWS,
        item.rule.table(),
        found.size() + " items fit " + item.rule.name() + ", and only the oldest was updated");
    for (StoredRow row : found.subList(1, found.size())) {
      if (row.table().isA("cmdb_ci")) {
        platform.put(
            row.table().name(),
            Map.of("sys_id", row.sysId(), "duplicate_of", found.get(0).sysId()));
      }
    }
  }

  private static @Nullable String changeOfClass(PayloadItem item, TableSchema stored) {
    if (stored.name().equals(item.table.name())) {
      return null;
    }
    String sideways = stored.isA(item.table.name()) ? "Downgrade" : "Switch";
    String kind = item.table.isA(stored.name()) ? "Upgrade" : sideways;
    JsonNode settings = item.json.path("settings");
    if (settings.path("updateWithout" + kind).asBoolean()) {
      item.skippedChange = "SKIPPED_CLASS_" + kind.toUpperCase(Locale.ROOT);
      return null;
    }
    if (!settings.path("class" + kind).asBoolean(true)) {
      item.fail(
          "RECLASSIFICATION_NOT_ALLOWED",
          "CI Reclassification not allowed from class: [%s] to [%s]".formatted(stored, item.table));
    }
    return "UPDATE_WITH_" + kind.toUpperCase(Locale.ROOT);
  }

  private StoredRow reclassify(GlideRecord record, TableSchema table) {
    record.set("sys_class_name", table.name());
    record.update();
    return record.row();
  }

  private void save(PayloadItem item, GlideRecord record, String operation) {
    boolean isNew = operation.equals("INSERT");
    if (record.table.isA("cmdb_ci")) {
      String now = StoredDates.format(platform.now());
      String seen =
          later(
              item.values.getOrDefault("last_discovered", ""),
              record.get("last_discovered"),
              "source_last_discovered");
      if (seen != null) {
        record.set("discovery_source", source);
        record.set("last_discovered", seen);
      }
      record.set("first_discovered", requireNonNullElse(record.get("first_discovered"), now));
    }
    String sysId = isNew ? record.insert() : record.update();
    if (sysId == null) {
      item.fail(isNew ? "INSERT_FAILED" : "UPDATE_FAILED", String.valueOf(record.lastError()));
      return;
    }
    item.sysId = sysId;
    item.operation = operation;
    if (!item.sourceInfo("source_native_key").isEmpty()) {
      StoredRow known = matcher.sourceRow(item, source);
      String scanned = known == null ? "" : known.text("last_scan");
      platform.put(
          "sys_object_source",
          Map.of(
              "sys_id",
              known == null ? "" : known.sysId(),
              "name",
              ItemMatcher.sourceName(item, source),
              "id",
              item.sourceInfo("source_native_key"),
              "target_table",
              item.className,
              "target_sys_id",
              sysId,
              "source_feed",
              item.sourceInfo("source_feed"),
              "last_scan",
              requireNonNullElse(
                  later(item.sourceInfo("source_recency_timestamp"), scanned, "last_scan"),
                  scanned)));
    }
    for (PayloadItem.Related row : item.related) {
      Map<String, String> key = new LinkedHashMap<>(row.key());
      key.put(row.owner() != null ? row.owner() : matcher.ownerField(row.table()), sysId);
      GlideRecord related = open(row.table(), key);
      row.values().forEach(related::set);
      item.relatedSysIds.add(
          String.valueOf(related.saved() == null ? related.insert() : related.update()));
    }
  }

  /** Returns the time that replaces a stored one: the payload's unless it is older, or else now. */
  private @Nullable String later(String given, @Nullable String stored, String option) {
    if (given.isEmpty()) {
      return options.isOn("skip_updating_" + option + "_to_now")
          ? null
          : StoredDates.format(platform.now());
    }
    return stored == null || given.compareTo(stored) >= 0 ? given : null;
  }

  private Map<String, Object> commitRelation(int index) {
    Payload.Relation relation = payload.relations.get(index);
    String parent = relation.parent().sysId;
    String child = relation.child().sysId;
    Map<String, Object> result = new LinkedHashMap<>(Map.of("className", "cmdb_rel_ci"));
    boolean isAbandoned = relation.parent().operation == null || relation.child().operation == null;
    if (!isAbandoned) {
      GlideRecord type =
          open(platform.db().table("cmdb_rel_type"), Map.of("name", relation.type()));
      String typeId = type.saved() == null && writes ? type.insert() : type.sysId();
      GlideRecord row =
          parent == null || child == null || typeId == null
              ? null
              : relation(parent, child, typeId);
      boolean isNew = row == null || row.saved() == null;
      result.put("operation", isNew ? "INSERT" : "NO_CHANGE");
      if (row != null && (!isNew || writes)) {
        row.setWorkflow(
            "false"
                .equals(
                    platform
                        .service(SystemProperties.class)
                        .get("glide.identification_engine.insert_relation_disable_workflow")));
        result.put("sysId", String.valueOf(isNew ? row.insert() : row.sysId()));
      }
    }
    result.put("errorCount", isAbandoned ? 1 : 0);
    result.put("inputIndices", List.of(index));
    return result;
  }

  private GlideRecord relation(String parent, String child, String type) {
    return open(
        platform.db().table("cmdb_rel_ci"),
        new TreeMap<>(Map.of("parent", parent, "child", child, "type", type)));
  }

  /** Returns the row with these values, or a new one that has them. */
  private GlideRecord open(TableSchema table, Map<String, String> key) {
    List<StoredRow> rows = matcher.matching(table, key);
    return rows.isEmpty()
        ? JavaWrites.fill(new GlideRecord(platform, table), key)
        : GlideRecord.at(platform, rows.get(0));
  }
}
