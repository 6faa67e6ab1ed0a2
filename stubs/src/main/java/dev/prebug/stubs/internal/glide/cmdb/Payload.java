package dev.prebug.stubs.internal.glide.cmdb;

import com.fasterxml.jackson.databind.JsonNode;
import dev.prebug.stubs.internal.glide.platform.Platform;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The items and relations of an identification payload, with the errors that its text shows. */
final class Payload {
  record Relation(PayloadItem parent, PayloadItem child, String type) {}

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

  final List<PayloadItem> items = new ArrayList<>();
  final List<Relation> relations = new ArrayList<>();
  private final Platform platform;
  private final Map<String, PayloadItem> byInternalId = new HashMap<>();
  private final Map<PayloadItem, List<Relation>> relationsOf = new HashMap<>();

  Payload(Platform platform, JsonNode json, boolean mergesDuplicates) {
    this.platform = platform;
    if (!json.path("referenceItems").isEmpty()) {
      throw platform.notModelled(
          "referenceItems in an identification payload", "Set the reference by its sys_id.");
    }
    for (JsonNode member : json.path("items")) {
      var item = new PayloadItem(platform, member, items.size(), mergesDuplicates);
      items.add(item);
      String id = member.path("internal_id").asText();
      if (!id.isEmpty() && byInternalId.put(id, item) != null) {
        throw platform.notModelled(
            "A payload with the internal_id '" + id + "' twice", "Each must be unique.");
      }
    }
    json.path("relations").forEach(this::readRelation);
    items.forEach(this::check);
    findDuplicates(mergesDuplicates);
  }

  boolean hasError() {
    return items.stream().anyMatch(item -> !item.errors.isEmpty());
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
    String sysId = item.values.getOrDefault("sys_id", "");
    if (!sysId.isEmpty()) {
      if (platform.rows(item.table.root(), "sys_id", sysId).stream()
          .allMatch(ItemMatcher::isDuplicate)) {
        item.fail("INVALID_INPUT_DATA", "Found invalid sys_id in payload: " + sysId);
      }
      return;
    }
    if (item.identity().isEmpty()) {
      item.fail(
          "MISSING_MATCHING_ATTRIBUTES",
          "In payload missing minimum set of input values for criterion (matching) attributes from identify rule for table ["
              + item.rule.table()
              + "]");
    }
    for (IdentificationRule.Host host : item.rule.hosts()) {
      List<PayloadItem> hosts =
          relationsOf.getOrDefault(item, List.of()).stream()
              .filter(relation -> host.type() == null || relation.type.equals(host.type()))
              .map(relation -> host.isParent() ? relation.parent : relation.child)
              .filter(other -> !other.equals(item) && other.table.isA(host.table()))
              .toList();
      if (host.type() != null && hosts.stream().map(PayloadItem::identity).distinct().count() > 1) {
        item.fail("MULTIPLE_DEPENDENCIES", "Found multiple dependent relation items in payload");
      }
      if (!hosts.isEmpty()) {
        item.host = hosts.get(0);
        return;
      }
    }
    if (!item.rule.hosts().isEmpty()) {
      item.fail(
          "MISSING_DEPENDENCY",
          "In payload no relations defined for dependent class [%s] that matches any containment/hosting rules: %s"
              .formatted(item.table, item.rule.hosts()));
    }
  }

  /** Two items are one if they, and the items that they depend on, have the same identity. */
  private void findDuplicates(boolean merges) {
    Map<List<List<?>>, PayloadItem> firsts = new HashMap<>();
    for (PayloadItem item : items) {
      List<List<?>> identities =
          Stream.iterate(item, Objects::nonNull, it -> it.host)
              .limit(items.size())
              .<List<?>>map(PayloadItem::identity)
              .toList();
      PayloadItem first = item.errors.isEmpty() ? firsts.putIfAbsent(identities, item) : null;
      if (first != null && merges) {
        first.merge(item);
      } else if (first != null) {
        item.fail(
            "DUPLICATE_PAYLOAD_RECORDS",
            "Found duplicate items in the payload (index %s and %s)"
                .formatted(first.indices.get(0), item.indices.get(0)));
      }
    }
  }
}
