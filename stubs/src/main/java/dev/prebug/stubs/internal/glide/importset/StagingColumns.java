package dev.prebug.stubs.internal.glide.importset;

import static java.util.Objects.requireNonNull;

import dev.prebug.core.journal.ObservationKind;
import dev.prebug.stubs.internal.db.schema.Column;
import dev.prebug.stubs.internal.db.schema.StoredValues;
import dev.prebug.stubs.internal.db.schema.TableSchema;
import dev.prebug.stubs.internal.glide.importset.source.SourceRows;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.internal.glide.platform.SystemProperties;
import dev.prebug.stubs.internal.glide.record.GlideRecord;
import dev.prebug.stubs.store.FieldDefinition;
import dev.prebug.stubs.store.FieldType;
import dev.prebug.stubs.store.TableDefinition;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds or adds the staging column for each column of a source, and fills it. */
final class StagingColumns {
  private static final int SHORTEST = 40;
  private static final int GROWTH = 100;
  private static final int SAMPLE = 20;

  /** A sheet's shorter numbers get a floating point column, which cannot hold these (KB0755902). */
  private static final int TOO_MANY_DIGITS = 12;

  private static final Pattern ISO_DAY = Pattern.compile("\\d{4}-\\d\\d?-\\d");

  private StagingColumns() {}

  /** Names a column as an import does: "First name" becomes u_first_name. */
  static FieldDefinition column(String label) {
    String name = plain(label);
    return FieldDefinition.field(name.startsWith("u_") ? name : "u_" + name).label(label);
  }

  private static String plain(String label) {
    return label.strip().toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "_");
  }

  /** Returns the field for each of the source's columns, with null for one that is left out. */
  static List<@Nullable String> prepare(Platform platform, String tableName, SourceRows rows) {
    var properties = platform.service(SystemProperties.class);
    boolean grows = "true".equals(properties.get("com.glide.loader.verify_target_field_size"));
    boolean adds = !"false".equals(properties.get("glide.import_set_row.dynamically_add_fields"));
    long sample =
        rows.takesSampleSize ? properties.number("com.glide.loader.max_scan_rows", SAMPLE) : SAMPLE;
    TableSchema table = platform.db().schema().find(tableName);
    List<@Nullable String> names = new ArrayList<>();
    List<FieldDefinition> changes = new ArrayList<>();
    for (int i = 0; i < rows.labels().size(); i++) {
      String label = rows.labels().get(i).strip();
      Column known = table == null ? null : find(table, label, names);
      if (label.isEmpty() || (known == null && table != null && !adds)) {
        if (rows.length(i, Long.MAX_VALUE) > 0) {
          platform.observe(
              ObservationKind.IMPORT_DROPPED_VALUE,
              tableName,
              "column " + (i + 1) + " '" + label + "' has no field");
        }
        names.add(null);
        continue;
      }
      FieldDefinition field =
          known != null ? FieldDefinition.field(known.name()) : unused(label, table, names);
      int length = known != null ? known.capacity() : Math.max(SHORTEST, rows.length(i, sample));
      int needed = grows ? rows.length(i, Long.MAX_VALUE) : 0;
      if (known == null && rows.isNumeric(i, sample) && rows.length(i, sample) < TOO_MANY_DIGITS) {
        changes.add(field.dictionaryType("float"));
      } else if (known == null || needed > length) {
        int sampled = rows.length(i, sample);
        if (known == null
            && sampled > 0
            && sampled < Math.min(SHORTEST, rows.length(i, Long.MAX_VALUE))) {
          platform.assume(PlatformAssumptions.STAGING_LENGTH);
        }
        changes.add(field.maxLength(needed > length ? needed + GROWTH : length));
      }
      names.add(field.name());
    }
    if (table == null || !changes.isEmpty()) {
      platform
          .db()
          .declare(
              List.of(
                  (table == null
                          ? TableDefinition.staging(tableName)
                          : TableDefinition.table(tableName))
                      .fields(changes)));
    }
    return names;
  }

  /** Stages a value, as far as the type of its column lets it. */
  static void fill(GlideRecord record, String field, String text) {
    Column column = requireNonNull(record.table.column(field));
    String staged = text;
    if (column.internalType().equals("float")) {
      BigDecimal number = StoredValues.number(text);
      staged =
          number == null
              ? ""
              : number.precision() - number.scale() >= TOO_MANY_DIGITS ? "10000000000" : text;
    } else if ((column.type() == FieldType.DATE || column.type() == FieldType.DATE_TIME)
        && !text.isEmpty()
        && !ISO_DAY.matcher(text).lookingAt()) {
      record.platform.assume(PlatformAssumptions.STAGING_DATE);
      staged = "";
    }
    if (!staged.equals(text)) {
      record.platform.observe(
          ObservationKind.IMPORT_DROPPED_VALUE,
          record.table + "." + field,
          "'%s' became '%s', since the staging column has the type %s"
              .formatted(text, staged, column.internalType()));
    }
    record.set(column, staged);
  }

  private static @Nullable Column find(
      TableSchema table, String label, List<@Nullable String> taken) {
    List<Column> free =
        table.columns().stream()
            .filter(
                column ->
                    !column.owner().equals(ImportSets.STAGING) && !taken.contains(column.name()))
            .toList();
    String name = column(label).name();
    return Stream.concat(
            free.stream()
                .filter(
                    column ->
                        label.equalsIgnoreCase(column.attributes().get("import_attribute_name"))),
            free.stream()
                .filter(column -> column.name().equals(name) || column.name().equals(plain(label))))
        .findFirst()
        .orElse(null);
  }

  /** Labels such as "År" and "Ør" give the same name. */
  private static FieldDefinition unused(
      String label, @Nullable TableSchema table, List<@Nullable String> taken) {
    String base = column(label).name();
    String name = base;
    for (int n = 1; taken.contains(name) || (table != null && table.column(name) != null); n++) {
      name = base + "_" + n;
    }
    return FieldDefinition.field(name).label(label).attribute("import_attribute_name", label);
  }
}
