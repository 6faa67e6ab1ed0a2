package dev.prebug.core.state;

import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Reads records of one type as the rows of a table. */
final class RecordRows<R extends Record> {
  private final String table;
  private final List<Method> accessors;

  RecordRows(String table, Class<R> type) {
    if (!type.isRecord()) {
      throw new IllegalArgumentException(type.getName() + " is not a record type");
    }
    this.table = table;
    accessors =
        Arrays.stream(type.getRecordComponents()).map(RecordComponent::getAccessor).toList();
    accessors.forEach(accessor -> accessor.setAccessible(true));
  }

  String tableName() {
    return table;
  }

  Table table(Map<?, R> records) {
    return new Table(
        table,
        accessors.stream().map(accessor -> Column.of(accessor.getName())).toList(),
        records.entrySet().stream().map(entry -> row(entry.getKey(), entry.getValue())).toList());
  }

  Row row(Object key, R record) {
    Map<String, String> values = new LinkedHashMap<>();
    for (Method accessor : accessors) {
      try {
        Object value = accessor.invoke(record);
        Object present = value instanceof Optional<?> optional ? optional.orElse(null) : value;
        values.put(accessor.getName(), Objects.toString(present, ""));
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException("Cannot read " + table + "." + accessor.getName(), e);
      }
    }
    return new Row(key.toString(), Collections.unmodifiableMap(values));
  }
}
