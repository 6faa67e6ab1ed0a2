package dev.prebug.core.explore.internal.model;

import dev.prebug.core.data.Dataset;
import dev.prebug.core.data.internal.ids.IdColumn;
import dev.prebug.core.data.internal.read.CellText;
import dev.prebug.support.NearestName;
import java.util.List;

/** A column of the data, spelled as the data spells it. */
public record DataColumn(String table, String name) {
  public static DataColumn of(IdColumn column) {
    return new DataColumn(column.table(), column.name());
  }

  public static DataColumn named(String qualified, Dataset data) {
    List<DataColumn> all =
        data.tables().stream()
            .flatMap(table -> table.columns().stream().map(c -> new DataColumn(table.name(), c)))
            .toList();
    for (DataColumn column : all) {
      if (CellText.same(column.toString(), qualified)) {
        return column;
      }
    }
    List<String> names = all.stream().map(Object::toString).toList();
    throw new IllegalArgumentException(
        "The data has no column '" + qualified + "'. " + NearestName.suggest(qualified, names));
  }

  public List<String> valuesIn(Dataset data) {
    return data.table(table).values(name);
  }

  @Override
  public String toString() {
    return table + "." + name;
  }
}
