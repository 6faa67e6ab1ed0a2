package dev.prebug.stubs.load;

import dev.prebug.stubs.internal.db.schema.Column;
import dev.prebug.stubs.internal.db.schema.DatabaseSchema;
import dev.prebug.stubs.internal.db.schema.TableSchema;
import dev.prebug.stubs.store.FieldDefinition;
import dev.prebug.stubs.store.TableDefinition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Gathers the tables and fields that an export's records define, or show to exist. */
final class TableDefinitionCollector {
  /** The length of a text field that gives none (KB3111626). */
  private static final int STRING_LENGTH = 40;

  /** Fields that, together, only a descendant of each table has. */
  private static final Map<String, Set<String>> SIGNS_OF_ANCESTORS =
      Map.of(
          "task", Set.of("sys_class_name", "made_sla", "upon_approval"),
          "cmdb_ci", Set.of("sys_class_name", "operational_status", "discovery_source"),
          "sys_user", Set.of("sys_class_name", "user_name", "locked_out"),
          "sys_import_set_row", Set.of("sys_import_set", "sys_import_state"));

  private final Map<String, TableDefinition> tables = new LinkedHashMap<>();
  private final Map<String, List<FieldDefinition>> fields = new HashMap<>();
  private final Map<String, String> tableNames = new HashMap<>();
  private final Set<String> seenInRows = new HashSet<>();
  private final Consumer<Skipped> skipped;
  private final DatabaseSchema declared;

  /** Gathers what records add to the stock tables and to those of a calibration. */
  TableDefinitionCollector(
      List<TableDefinition> calibrated, List<ExportRecord> records, Consumer<Skipped> skipped) {
    this.skipped = skipped;
    each(records, "sys_db_object", table -> tableNames.put(table.sysId(), table.get("name")));
    each(records, "sys_db_object", this::table);
    each(records, "sys_dictionary", this::field);
    each(records, "sys_dictionary_override", this::override);
    each(records, "sys_index", this::index);
    each(records, "sys_number", this::numbering);
    each(records, "sys_transform_map", this::staging);
    each(records, "sys_transform_entry", this::stagingField);
    each(
        records.stream()
            .sorted(Comparator.comparingLong(TableDefinitionCollector::sequence))
            .toList(),
        "sys_choice",
        this::choice);
    try {
      declared = DatabaseSchema.stock().with(calibrated).with(definitions());
    } catch (IllegalArgumentException e) {
      throw new ExportException("The export's tables do not fit together. " + e.getMessage(), e);
    }
    each(records, "sys_dictionary", this::borrowedChoices);
  }

  boolean knows(String table) {
    return declared.find(table) != null;
  }

  /** A row proves that its table has its fields, though not what their types are. */
  void addFieldsOf(ExportRecord row) {
    TableSchema known = declared.find(row.table());
    checked(
        row,
        () -> {
          placeInHierarchy(row, known == null);
          for (String name : row.fields().keySet()) {
            if ((known == null || known.column(name) == null)
                && seenInRows.add(row.table() + "." + name)) {
              add(row.table(), FieldDefinition.field(name));
            }
          }
        });
  }

  /** Rows of a class that we do not ship must still show in the tables that it extends. */
  private void placeInHierarchy(ExportRecord row, boolean isNew) {
    if (isNew && !tables.containsKey(row.table())) {
      TableDefinition table = definition(row.table());
      tables.put(row.table(), evidentAncestor(row).map(table::extending).orElse(table));
    }
    String rowClass = row.get("sys_class_name");
    if (!rowClass.isEmpty() && !knows(rowClass) && !tables.containsKey(rowClass)) {
      tables.put(rowClass, definition(rowClass).extending(row.table()));
    }
  }

  private static Optional<String> evidentAncestor(ExportRecord row) {
    if (row.table().startsWith("cmdb_ci_")) {
      return Optional.of("cmdb_ci");
    }
    return SIGNS_OF_ANCESTORS.entrySet().stream()
        .filter(signs -> row.fields().keySet().containsAll(signs.getValue()))
        .map(Map.Entry::getKey)
        .min(Comparator.naturalOrder());
  }

  List<TableDefinition> definitions() {
    return tables.values().stream()
        .map(table -> table.fields(fields.getOrDefault(table.name(), List.of())))
        .toList();
  }

  private void table(ExportRecord record) {
    TableDefinition table = definition(record.get("name"));
    table = record.get("label").isEmpty() ? table : table.label(record.get("label"));
    if (record.fields().containsKey("read_access")
        || record.fields().containsKey("delete_access")) {
      table = table.access(record.scope(), openOperations(record));
    }
    String parent = parentOf(record);
    if (!parent.isEmpty()) {
      definition(parent);
      table = table.extending(parent);
    } else if (!record.get("super_class").isEmpty()) {
      skipped.accept(record.skipped("its parent table is not named. Declare what it extends"));
    }
    tables.put(table.name(), table);
  }

  /** Without read access, other scopes have no other access either. */
  private static String[] openOperations(ExportRecord table) {
    boolean isClosed =
        table.get("access").equals("package_private")
            || table.get("read_access").matches("false|0");
    return Stream.of("read", "create", "update", "delete")
        .filter(
            operation ->
                !isClosed && (operation.equals("read") || table.flag(operation + "_access")))
        .toArray(String[]::new);
  }

  private String parentOf(ExportRecord table) {
    String superClass = table.get("super_class");
    for (String name : List.of(table.attribute("super_class", "name"), table.get("extends"))) {
      if (!name.isEmpty()) {
        return name;
      }
    }
    if (superClass.isEmpty() || DatabaseSchema.stock().find(superClass) != null) {
      return superClass;
    }
    String label = table.attribute("super_class", "display_value");
    List<TableSchema> labelled =
        DatabaseSchema.stock().tables().stream().filter(t -> t.label().equals(label)).toList();
    return tableNames.getOrDefault(superClass, labelled.size() == 1 ? labelled.get(0).name() : "");
  }

  private void field(ExportRecord entry) {
    String table = entry.get("name");
    String name = entry.get("element");
    if (!isTableName(table)) {
      skipped.accept(entry.skipped("it defines a variable, not a field of a table"));
      return;
    }
    definition(table);
    // An inactive field is only hidden from forms: scripts still read and write it.
    if (name.isEmpty() || DatabaseSchema.isSystemField(name)) {
      return;
    }
    boolean hasOwnKey = !entry.get("reference_key").matches("|sys_id");
    if (hasOwnKey || entry.flag("virtual") || entry.flag("function_field")) {
      // Leave it undeclared, so that a script that uses it fails and does not see an empty table.
      skipped.accept(
          new Skipped(
              entry.table(),
              table + "." + name,
              entry.file(),
              entry.line(),
              hasOwnKey
                  ? "a reference key other than sys_id is not followed"
                  : "calculated fields are not run"));
      return;
    }
    add(table, described(FieldDefinition.field(name), entry));
    if (entry.flag("display")) {
      tables.put(table, definition(table).display(name));
    }
  }

  private static FieldDefinition described(FieldDefinition plain, ExportRecord entry) {
    FieldDefinition field = plain;
    String type = named(entry, "internal_type");
    field = type.isEmpty() ? field : field.dictionaryType(type);
    String reference = named(entry, "reference");
    field = reference.isEmpty() ? field : field.references(reference);
    field = entry.get("column_label").isEmpty() ? field : field.label(entry.get("column_label"));
    field =
        entry.get("default_value").isEmpty()
            ? field
            : field.defaultValue(entry.get("default_value"));
    for (String column : List.of("dependent", "dependent_on_field")) {
      field = entry.get(column).isEmpty() ? field : field.dependsOn(entry.get(column));
    }
    String cascade = entry.get("reference_cascade_rule").strip();
    field = cascade.isEmpty() ? field : field.cascadeRule(cascade);
    long length = number(entry, "max_length", type.equals("string") ? STRING_LENGTH : 0);
    field = length < 1 ? field : field.maxLength((int) Math.min(length, Integer.MAX_VALUE));
    field = entry.get("mandatory").isEmpty() ? field : field.mandatory(entry.flag("mandatory"));
    field = entry.get("read_only").isEmpty() ? field : field.readOnly(entry.flag("read_only"));
    field = entry.flag("unique") ? field.unique() : field;
    if (entry.get("read_only_option").equals(Column.STRICT_READ_ONLY)) {
      field = field.attribute(Column.STRICT_READ_ONLY, "true");
    }
    if (entry.flag(Column.DYNAMIC_CREATION)) {
      field =
          field.attribute(
              Column.DYNAMIC_CREATION,
              entry.get("dynamic_creation_script").isBlank() ? "true" : "script");
    }
    return withAttributes(field, entry);
  }

  private static FieldDefinition withAttributes(FieldDefinition plain, ExportRecord entry) {
    FieldDefinition field = plain;
    for (String attribute : entry.get("attributes").split(",", -1)) {
      String[] parts = attribute.strip().split("=", 2);
      field =
          parts[0].isEmpty()
              ? field
              : field.attribute(parts[0], parts.length == 2 ? parts[1] : "true");
    }
    return field;
  }

  private void override(ExportRecord entry) {
    FieldDefinition field = FieldDefinition.field(entry.get("element"));
    field =
        entry.flag("default_value_override")
            ? field.defaultValue(entry.get("default_value"))
            : field;
    field = entry.flag("mandatory_override") ? field.mandatory(entry.flag("mandatory")) : field;
    field = entry.flag("read_only_override") ? field.readOnly(entry.flag("read_only")) : field;
    field =
        entry.flag("dependent_override") && !entry.get("dependent").isEmpty()
            ? field.dependsOn(entry.get("dependent"))
            : field;
    field =
        entry.flag("read_only_option_override")
            ? field.attribute(
                Column.STRICT_READ_ONLY,
                String.valueOf(entry.get("read_only_option").equals(Column.STRICT_READ_ONLY)))
            : field;
    field = entry.flag("attributes_override") ? withAttributes(field, entry) : field;
    add(entry.get("name"), field);
    if (entry.flag("display_override")) {
      tables.put(entry.get("name"), definition(entry.get("name")).display(field.name()));
    }
  }

  /** Only a unique index can change what is stored. */
  private void index(ExportRecord index) {
    String fields = index.get("col_name_string").replace(" ", "");
    if (index.flag("unique_index")) {
      Stream.of(fields.split(","))
          .filter(name -> !name.isEmpty() && !name.startsWith("sys_"))
          .limit(1)
          .map(
              name ->
                  FieldDefinition.field(name).attribute(TableSchema.UNIQUE_KEY + fields, "true"))
          .forEach(field -> add(index.get("logical_table_name"), field));
    }
  }

  private void numbering(ExportRecord entry) {
    String table = named(entry, "category");
    long first = number(entry, "number", 1000) + 1;
    int digits = (int) number(entry, "maximum_digits", 7);
    tables.put(table, definition(table).numbered(entry.get("prefix"), first, digits));
  }

  /** An update set may bring a map without its source table, which can only be a staging table. */
  private void staging(ExportRecord map) {
    String name = map.get("source_table");
    if (!name.isEmpty()
        && DatabaseSchema.stock().find(name) == null
        && definition(name).parent().isEmpty()) {
      tables.put(name, definition(name).extending("sys_import_set_row"));
    }
  }

  /**
   * A field map shows that its staging table has a field. The target's field may be of any type.
   */
  private void stagingField(ExportRecord entry) {
    String field = entry.get("source_field");
    if (tables.containsKey(entry.get("source_table"))
        && !entry.flag("use_source_script")
        && field.matches("(?!sys_)[a-z0-9_]+")) {
      add(entry.get("source_table"), FieldDefinition.field(field));
    }
  }

  private void choice(ExportRecord choice) {
    boolean english = choice.get("language").isEmpty() || choice.get("language").equals("en");
    if (english
        && !choice.flag("inactive")
        && isTableName(choice.get("name"))
        && !choice.get("element").isEmpty()) {
      add(
          choice.get("name"),
          FieldDefinition.field(choice.get("element"))
              .choice(choice.get("value"), choice.get("label")));
    }
  }

  private void borrowedChoices(ExportRecord entry) {
    TableSchema own = declared.find(entry.get("name"));
    TableSchema lender = declared.find(named(entry, "choice_table"));
    Column source = lender == null ? null : lender.column(entry.get("choice_field"));
    if (source != null
        && own != null
        && own.column(entry.get("element")) != null
        && !entry.get("choice").matches("|0")) {
      FieldDefinition field = FieldDefinition.field(entry.get("element"));
      source.choices().forEach((value, label) -> add(own.name(), field.choice(value, label)));
    }
  }

  private void add(String table, FieldDefinition field) {
    definition(table);
    fields.computeIfAbsent(table, key -> new ArrayList<>()).add(field);
  }

  private TableDefinition definition(String table) {
    return tables.computeIfAbsent(table, TableDefinition::table);
  }

  private static boolean isTableName(String name) {
    return !name.isEmpty() && !name.startsWith("var__");
  }

  /**
   * A reference to a table holds its name or, in some releases, its sys_id and a name attribute.
   */
  private static String named(ExportRecord record, String field) {
    String name = record.attribute(field, "name");
    return name.isEmpty() || record.get(field).isEmpty() ? record.get(field).strip() : name;
  }

  private static long sequence(ExportRecord record) {
    return record.get("sequence").matches("-?\\d{1,9}") ? number(record, "sequence", 0) : 0;
  }

  private static long number(ExportRecord record, String field, long otherwise) {
    String text = record.get(field).strip().replace(",", "");
    return text.isEmpty() ? otherwise : Long.parseLong(text);
  }

  private static void each(
      List<ExportRecord> records, String table, Consumer<ExportRecord> action) {
    for (ExportRecord record : records) {
      if (record.table().equals(table)) {
        checked(record, () -> action.accept(record));
      }
    }
  }

  private static void checked(ExportRecord record, Runnable action) {
    try {
      action.run();
    } catch (IllegalArgumentException e) {
      throw new ExportException(
          "%s:%s: this %s record cannot be used. %s"
              .formatted(record.file(), record.line(), record.table(), e.getMessage()),
          e);
    }
  }
}
