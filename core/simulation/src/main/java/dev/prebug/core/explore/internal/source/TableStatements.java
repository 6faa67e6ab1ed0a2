package dev.prebug.core.explore.internal.source;

import dev.prebug.core.explore.internal.model.Calibration.TableMapping;
import dev.prebug.core.explore.internal.model.ConsumerSnapshot.KeyedRow;
import dev.prebug.core.http.Request;
import dev.prebug.core.journal.Entry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The statements of a run about the rows of one table, by the key that the producer gave. */
final class TableStatements {
  private final List<Statement> all;
  private final List<String> keyColumns;
  private final TableMapping mapping;
  private final Map<List<String>, List<Statement>> byKey = new LinkedHashMap<>();
  private final Map<List<String>, List<List<String>>> spellings = new HashMap<>();

  /** Sorts statements by the key properties of their channels. */
  TableStatements(List<Statement> all, List<String> keyColumns, TableMapping mapping) {
    this.all = all;
    this.mapping = mapping;
    this.keyColumns = keyColumns;
    for (Statement said : all) {
      List<String> key = keyProperties(said).stream().map(said::value).toList();
      if (!key.isEmpty() && !key.contains("")) {
        byKey.computeIfAbsent(key, unused -> new ArrayList<>()).add(said);
      }
    }
    keys()
        .forEach(key -> spellings.computeIfAbsent(fold(key), unused -> new ArrayList<>()).add(key));
  }

  TableMapping mapping() {
    return mapping;
  }

  Set<List<String>> keys() {
    return byKey.keySet();
  }

  /** Returns a row's key as the producer spells it, or as the row does if it never said it. */
  List<String> keyOf(KeyedRow row) {
    List<String> stored = keyColumns.stream().map(row::plain).toList();
    return byKey.containsKey(stored) ? stored : twinsOf(stored).stream().findFirst().orElse(stored);
  }

  List<Statement> about(KeyedRow row) {
    return about(keyOf(row));
  }

  /** Returns the statements under a key, oldest first. */
  List<Statement> about(List<String> key) {
    return byKey.getOrDefault(key, List.of());
  }

  Optional<Statement> lastReceived(List<String> key) {
    return about(key).stream().filter(Statement::received).reduce((earlier, later) -> later);
  }

  Optional<Claim> lastKeyClaim(KeyedRow row) {
    return about(row).stream()
        .reduce((earlier, later) -> later)
        .map(said -> new Claim(said, keyProperties(said).get(0)));
  }

  /** Returns the properties that hold the key in the answer to a request, if it has any. */
  List<String> keyPropertiesIn(Request request) {
    return all.stream()
        .filter(
            said -> said.entry() instanceof Entry.Exchange sent && sent.request().equals(request))
        .map(this::keyProperties)
        .filter(properties -> !properties.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  private List<String> keyProperties(Statement said) {
    return mapping.keys().getOrDefault(said.channel(), List.of());
  }

  /** Returns the keys that differ from this one only in case, accents, zeros or precision. */
  List<List<String>> twinsOf(List<String> key) {
    return spellings.getOrDefault(fold(key), List.of());
  }

  private static List<String> fold(List<String> key) {
    return key.stream().map(Likeness::fold).toList();
  }
}
