package dev.prebug.stubs.internal.glide.cmdb;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.db.schema.StoredDates;
import dev.prebug.stubs.internal.db.schema.TableSchema;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.record.GlideRecord;
import dev.prebug.stubs.internal.glide.record.JavaWrites;
import dev.prebug.stubs.load.internal.UnrunLogic.OnUse;
import dev.prebug.support.JsonText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One call of the identification engine: checks a payload, and then matches and writes its items.
 */
public final class IdentificationRun {
  /** What a call may write. */
  public enum Mode {
    DRY_RUN,
    ALL_OR_NOTHING,
    PARTIAL
  }

  private record Relation(PayloadItem parent, PayloadItem child, String type) {}

  private static final Set<String> STOCK_RELATIONS =
      Set.of(
          "Runs on::Runs",
          "Hosted on::Hosts",
          "Contains::Contained by",
          "Owns::Owned by",
          "Depends on::Used by",
          "Uses::Used by",
          "Members::Member of",
          "Connects to::Connected by",
          "Virtualized by::Virtualizes",
          "Registered on::Has registered",
          "Instantiates::Instantiated by",
          "Provisioned From::Provisioned",
          "Manages::Managed by",
          "Cluster of::Cluster",
          "Consumes::Consumed by",
          "Provides::Provided by");
  private static final List<String> RELATED_KEYS =
      List.of("serial_number", "serial_number_type", "mac_address", "key", "software", "name");

  private final Platform platform;
  private final ItemMatcher matcher;
  private final String source;
  private final Mode mode;
  private final List<PayloadItem> items = new ArrayList<>();
  private final List<Relation> relations = new ArrayList<>();
  private final Map<String, PayloadItem> byInternalId = new HashMap<>();
  private final Map<PayloadItem, List<Relation>> relationsOf = new HashMap<>();

  private IdentificationRun(Platform platform, String source, Mode mode) {
    this.platform = platform;
    this.matcher = new ItemMatcher(platform);
    this.source = source;
    this.mode = mode;
  }

  /** Returns the result of a payload, as the members of the platform's JSON. */
  public static Map<String, Object> of(
      Platform platform, String source, JsonNode payload, Mode mode) {
    platform.unapplied().reach(OnUse.IDENTIFICATION);
    if (!payload.path("referenceItems").isEmpty()) {
      throw platform.notModelled(
          "referenceItems in an identification payload", "Set the reference by its sys_id.");
    }
    if (mode != Mode.DRY_RUN
        && platform.rows("sys_choice", "value", source).stream()
            .noneMatch(row -> row.text("element").equals("discovery_source"))) {
      platform.assume(
          "'"
              + source
              + "' is a choice of cmdb_ci.discovery_source. The platform refuses the payload of any other source.");
    }
    return new IdentificationRun(platform, source, mode).run(payload);
  }

  private Map<String, Object> run(JsonNode payload) {
    for (JsonNode json : payload.path("items")) {
      items.add(new PayloadItem(platform, json));
      byInternalId.put(json.path("internal_id").asText(), items.get(items.size() - 1));
    }
    byInternalId.remove("");
    payload.path("relations").forEach(this::readRelation);
    items.forEach(this::check);
    boolean hasError = items.stream().anyMatch(item -> !item.errors.isEmpty());
    for (PayloadItem item : items) {
      if (hasError && mode != Mode.PARTIAL && item.errors.isEmpty()) {
        item.fail("ABANDONED", "Too many other errors");
      }
      commit(item, 0);
    }
    List<Map<String, Object>> related = relations.stream().map(this::commit).toList();
    return JsonText.object(
        "items",
        IntStream.range(0, items.size()).mapToObj(i -> items.get(i).result(i)).toList(),
        "additionalCommittedItems",
        List.of(),
        "relations",
        related,
        "additionalCommittedRelations",
        List.of(),
        "hasError",
        items.stream().anyMatch(item -> !item.errors.isEmpty()),
        "hasWarning",
        false);
  }

  private void readRelation(JsonNode json) {
    PayloadItem parent = end(json, "parent");
    PayloadItem child = end(json, "child");
    if (parent == null || child == null) {
      items.forEach(
          item ->
              item.fail("INVALID_INPUT_DATA", "A relation names no item of the payload: " + json));
      return;
    }
    var relation = new Relation(parent, child, json.path("type").asText());
    if (!STOCK_RELATIONS.contains(relation.type)
        && platform.rows("cmdb_rel_type", "name", relation.type).isEmpty()) {
      throw platform.notModelled(
          "The relationship type '" + relation.type + "'",
          "If your instance has it, add sn.insert(\"cmdb_rel_type\", Map.of(\"name\", \"%s\"))"
              .formatted(relation.type));
    }
    relations.add(relation);
    Stream.of(parent, child)
        .forEach(item -> relationsOf.computeIfAbsent(item, key -> new ArrayList<>()).add(relation));
  }

  private @Nullable PayloadItem end(JsonNode relation, String side) {
    int index = relation.path(side).asInt(-1);
    return index >= 0 && index < items.size()
        ? items.get(index)
        : byInternalId.get(relation.path(side + "_id").asText());
  }

  private void check(PayloadItem item) {
    if (item.values.containsKey("sys_id")
        && !platform.rows(item.table.root(), "sys_id", item.values.get("sys_id")).isEmpty()) {
      return;
    }
    if (item.sourceInfo("source_native_key").isEmpty()
        && item.rule.entries().stream().allMatch(entry -> item.keys(entry).isEmpty())) {
      item.fail(
          "MISSING_MATCHING_ATTRIBUTES",
          "In payload missing minimum set of input values for criterion (matching) attributes from identify rule for table ["
              + item.rule.table()
              + "]");
    }
    for (IdentificationRule.Host host : item.rule.hosts()) {
      for (Relation relation : relationsOf.getOrDefault(item, List.of())) {
        PayloadItem other = host.isParent() ? relation.parent : relation.child;
        if (!other.equals(item)
            && other.table.isA(host.table())
            && (host.type() == null || relation.type.equals(host.type()))) {
          item.host = other;
          return;
        }
      }
    }
    if (!item.rule.hosts().isEmpty()) {
      item.fail(
          "MISSING_DEPENDENCY",
          "In payload no relations defined for dependent class [%s] that matches any containment/hosting rules: %s"
              .formatted(item.table, item.rule.hosts()));
    }
  }

  /** Writes an item after its host. */
  private void commit(PayloadItem item, int depth) {
    if (item.operation != null || !item.errors.isEmpty()) {
      return;
    }
    PayloadItem host = item.host;
    if (host != null) {
      if (depth < items.size()) {
        commit(host, depth + 1);
      }
      if (host.operation == null) {
        item.fail("ABANDONED", "The item that it depends on has an error");
        return;
      }
    }
    StoredRow match = matcher.find(item, source);
    GlideRecord record =
        match == null ? new GlideRecord(platform, item.table) : GlideRecord.at(platform, match);
    String change = match == null ? null : changeOfClass(item, match.table());
    if (match != null && change != null) {
      record =
          GlideRecord.at(platform, mode == Mode.DRY_RUN ? match : reclassify(record, item.table));
    }
    for (Map.Entry<String, String> value : item.values.entrySet()) {
      // A field of the payload's class is lost if the item keeps another class.
      if (item.table.column(value.getKey()) == null
          || record.table.column(value.getKey()) != null) {
        record.set(value.getKey(), value.getValue());
      }
    }
    String operation =
        match == null
            ? "INSERT"
            : requireNonNullElse(change, record.changes() ? "UPDATE" : "NO_CHANGE");
    item.className = record.table.name();
    if (mode == Mode.DRY_RUN) {
      item.sysId = match == null ? null : match.sysId();
      item.operation = operation;
    } else {
      save(item, record, operation);
    }
  }

  private static @Nullable String changeOfClass(PayloadItem item, TableSchema stored) {
    if (stored.name().equals(item.table.name())) {
      return null;
    }
    String sideways = stored.isA(item.table.name()) ? "Downgrade" : "Switch";
    String kind = item.table.isA(stored.name()) ? "Upgrade" : sideways;
    return item.json.path("settings").path("updateWithout" + kind).asBoolean()
        ? null
        : "UPDATE_WITH_" + kind.toUpperCase(Locale.ROOT);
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
      record.set("discovery_source", source);
      record.set("last_discovered", now);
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
              "last_scan",
              StoredDates.format(platform.now())));
    }
    for (PayloadItem.Related row : item.related) {
      Map<String, String> key = new LinkedHashMap<>(Map.of(matcher.ownerField(row.table()), sysId));
      RELATED_KEYS.stream()
          .filter(row.values()::containsKey)
          .forEach(name -> key.put(name, requireNonNull(row.values().get(name))));
      GlideRecord related = open(row.table(), key);
      row.values().forEach(related::set);
      item.relatedSysIds.add(
          String.valueOf(related.saved() == null ? related.insert() : related.update()));
    }
  }

  private Map<String, Object> commit(Relation relation) {
    String parent = relation.parent.sysId;
    String child = relation.child.sysId;
    Map<String, Object> result = new LinkedHashMap<>(Map.of("className", "cmdb_rel_ci"));
    boolean isAbandoned = relation.parent.operation == null || relation.child.operation == null;
    if (!isAbandoned) {
      GlideRecord type = open(platform.db().table("cmdb_rel_type"), Map.of("name", relation.type));
      String typeId = type.saved() == null && mode != Mode.DRY_RUN ? type.insert() : type.sysId();
      GlideRecord row =
          parent == null || child == null || typeId == null
              ? null
              : relation(parent, child, typeId);
      boolean isNew = row == null || row.saved() == null;
      result.put("operation", isNew ? "INSERT" : "NO_CHANGE");
      if (row != null && (!isNew || mode != Mode.DRY_RUN)) {
        result.put("sysId", String.valueOf(isNew ? row.insert() : row.sysId()));
      }
    }
    result.put("errorCount", isAbandoned ? 1 : 0);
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
