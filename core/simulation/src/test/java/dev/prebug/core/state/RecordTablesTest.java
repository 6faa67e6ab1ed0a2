package dev.prebug.core.state;

import static dev.prebug.core.CoreAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class RecordTablesTest {
  private record Item(String name, int count, Optional<String> note) {
    Item(String name, int count) {
      this(name, count, Optional.empty());
    }
  }

  private final RecordTables tables = new RecordTables();
  private final Map<Integer, Item> items = tables.map("items", Item.class);

  @Test
  void aTableIsTheRecordsAtOneMoment() {
    assertThat(tables.tableNames()).isEmpty();
    items.put(1, new Item(null, 2));
    items.put(2, new Item("b", 3, Optional.of("fragile")));
    Table before = tables.table("items");
    items.clear();

    assertThat(before).row("count", 2).hasEmpty("name").hasEmpty("note");
    assertThat(before).row("name", "b").has("note", "fragile");
    assertThat(tables.table("items")).hasRowCount(0);
  }

  @Test
  void everyWayToChangeTheMapIsReportedWithItsLine() {
    List<Write> writes = new ArrayList<>();
    assertThat(tables.onWrite(writes::add)).isTrue();

    items.put(1, new Item("a", 1));
    items.merge(1, new Item("a", 2), (old, next) -> next);
    items.replaceAll((key, item) -> new Item("a", 3));
    items.computeIfAbsent(2, key -> new Item("b", 4));
    items.values().removeIf(item -> item.count() == 3);
    items.remove(9);
    items.clear();

    assertThat(writes)
        .map(write -> count(write.before()) + ">" + count(write.after()))
        .containsExactly(">1", "1>2", "2>3", ">4", "3>", "4>");
    assertThat(writes).map(write -> write.origin().file()).containsOnly("RecordTablesTest.java");
  }

  private static String count(Row row) {
    return row == null ? "" : row.get("count");
  }

  @Test
  void aViewIsReadAnewAndCannotReportWrites() {
    tables.view("copy", Item.class, () -> Map.copyOf(items));
    items.put(1, new Item("a", 1));

    assertThat(tables.table("copy")).hasRowCount(1);
    assertThat(tables.onWrite(write -> {})).isFalse();
  }

  @Test
  void refusesAnUnknownOrRepeatedName() {
    assertThatThrownBy(() -> tables.table("item")).hasMessageContaining("[items]");
    assertThatThrownBy(() -> tables.map("items", Item.class)).hasMessageContaining("already");
  }
}
