package dev.prebug.stubs.internal.glide.cmdb;

import static java.util.Objects.requireNonNullElse;

import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.db.schema.TableSchema;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.internal.glide.platform.UnappliedSettings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How the items of a class are recognised.
 *
 * @param entries the sets of attributes that are tried, in order
 * @param related the active rows of cmdb_related_entry, or null for a stock rule, whose are unknown
 * @param hosts the relations of which a dependent item needs one; none for an independent item
 */
record IdentificationRule(
    String name,
    String table,
    List<Attributes> entries,
    @Nullable List<StoredRow> related,
    List<Host> hosts) {
  /** Attributes of the item or, with a table, of the rows there that refer to it. */
  record Attributes(@Nullable String lookupTable, List<String> names, boolean allowsEmpty) {
    static Attributes of(StoredRow entry, @Nullable String lookupTable) {
      return new Attributes(
          lookupTable,
          List.of(entry.text("attributes").strip().split("\\s*,\\s*", -1)),
          entry.isTrue("allow_null_attribute"));
    }

    /** Returns these attributes of a row, or nothing if it lacks too many to be found by them. */
    Optional<Map<String, String>> key(Map<String, String> values) {
      Map<String, String> key = new LinkedHashMap<>();
      names.forEach(name -> key.put(name, values.getOrDefault(name, "")));
      boolean isUsable =
          allowsEmpty ? !String.join("", key.values()).isEmpty() : !key.containsValue("");
      return isUsable ? Optional.of(key) : Optional.empty();
    }
  }

  /** A relation of a type, or with null of any, to an item of a class. */
  record Host(@Nullable String type, boolean isParent, String table) {
    @Override
    public String toString() {
      return type == null
          ? "any relation"
          : type.split("::", -1)[isParent ? 1 : 0] + " >> " + table;
    }
  }

  private static final String HOSTED = "Hosted on::Hosts";
  private static final String CONTAINS = "Contains::Contained by";
  private static final String OWNS = "Owns::Owned by";
  private static final String RUNS = "Runs on::Runs";
  private static final Host DATACENTER = new Host(HOSTED, false, "cmdb_ci_logical_datacenter");
  private static final Host HARDWARE = new Host(OWNS, true, "cmdb_ci_hardware");

  private static final List<IdentificationRule> STOCK =
      List.of(
          new IdentificationRule(
              "Hardware Rule",
              "cmdb_ci_hardware",
              List.of(
                  new Attributes(
                      "cmdb_serial_number", List.of("serial_number", "serial_number_type"), false),
                  own("serial_number"),
                  own("name"),
                  new Attributes(
                      "cmdb_ci_network_adapter", List.of("ip_address", "mac_address"), false)),
              null,
              List.of()),
          stock("cloud_service_account", "object_id account_id"),
          stock(
              "logical_datacenter",
              "object_id region",
              new Host(HOSTED, false, "cmdb_ci_cloud_service_account")),
          stock("vm_object", "object_id", DATACENTER),
          stock(
              "vm_instance",
              "object_id",
              DATACENTER,
              new Host(RUNS, true, "cmdb_ci_computer"),
              new Host(RUNS, false, "cmdb_ci_computer"),
              new Host("Registered on::Has registered", false, "cmdb_ci_computer")),
          stock("cloud_subnet", "object_id", new Host(CONTAINS, true, "cmdb_ci_network")),
          stock("cloud_database", "object_id", DATACENTER),
          stock(
              "storage_volume",
              "object_id volume_id",
              DATACENTER,
              new Host(CONTAINS, true, "cmdb_ci_computer")),
          stock("network_adapter", "mac_address", HARDWARE),
          stock(
              "ip_address",
              "ip_address",
              HARDWARE,
              new Host(OWNS, true, "cmdb_ci_cloud_database"),
              new Host(OWNS, true, "cmdb_ci_cloud_load_balancer")),
          stock("service", "name"),
          stock("business_app", "name"));

  private static IdentificationRule stock(String suffix, String attributes, Host... hosts) {
    return new IdentificationRule(
        "cmdb_ci_" + suffix + " Rule",
        "cmdb_ci_" + suffix,
        Stream.of(attributes.split(" ", -1)).map(IdentificationRule::own).toList(),
        null,
        List.of(hosts));
  }

  private static Attributes own(String name) {
    return new Attributes(null, List.of(name), false);
  }

  /**
   * Returns the rule of a class or its nearest ancestor. A row of cmdb_identifier hides a stock
   * rule.
   */
  static IdentificationRule of(Platform platform, TableSchema table) {
    for (String name : table.lineage()) {
      for (StoredRow row : platform.rows("cmdb_identifier", "applies_to", name)) {
        if (row.isTrue("active")) {
          return stored(platform, row, table);
        }
      }
      for (IdentificationRule rule : STOCK) {
        if (rule.table.equals(name)) {
          platform.assume(PlatformAssumptions.STOCK_IDENTIFIERS);
          return rule;
        }
      }
    }
    throw platform.notModelled(
        "An identification rule for " + table,
        "Load yours, or insert it: sn.insert(\"cmdb_identifier_entry\", Map.of(\"attributes\", \"name\", \"identifier\", sn.insert(\"cmdb_identifier\", Map.of(\"applies_to\", \"%s\"))))"
            .formatted(table));
  }

  private static IdentificationRule stored(
      Platform platform, StoredRow rule, TableSchema itemClass) {
    String table = rule.text("applies_to");
    List<Attributes> entries =
        active(platform, "cmdb_identifier_entry", rule).stream()
            .map(
                entry -> {
                  String on = requireNonNullElse(entry.get("table"), table);
                  return Attributes.of(entry, platform.db().table(table).isA(on) ? null : on);
                })
            .toList();
    List<Host> hosts = rule.isTrue("independent") ? List.of() : hostsOf(platform, itemClass);
    return new IdentificationRule(
        rule.text("name"), table, entries, active(platform, "cmdb_related_entry", rule), hosts);
  }

  private static List<StoredRow> active(Platform platform, String table, StoredRow rule) {
    return platform.rows(table, "identifier", rule.sysId()).stream()
        .filter(entry -> entry.isTrue("active"))
        .sorted(StoredRow.BY_ORDER)
        .toList();
  }

  /** Hosting and containment rules belong to the class, so they outlast its stock identifier. */
  private static List<Host> hostsOf(Platform platform, TableSchema table) {
    for (String name : table.lineage()) {
      for (IdentificationRule rule : STOCK) {
        if (rule.table.equals(name) && !rule.hosts.isEmpty()) {
          platform.assume(PlatformAssumptions.STOCK_IDENTIFIERS);
          return rule.hosts;
        }
      }
    }
    platform
        .unapplied()
        .requireWaiver(
            UnappliedSettings.CONTAINMENT,
            "What an item of " + table + " may depend on",
            "An instance accepts only the relations of its hosting and containment rules");
    return List.of(new Host(null, false, "cmdb"), new Host(null, true, "cmdb"));
  }
}
