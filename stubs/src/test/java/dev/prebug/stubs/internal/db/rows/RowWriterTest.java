package dev.prebug.stubs.internal.db.rows;

import static dev.prebug.stubs.store.FieldDefinition.field;
import static dev.prebug.stubs.store.TableDefinition.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prebug.stubs.internal.db.query.DatabaseFixture;
import dev.prebug.stubs.internal.db.schema.TableSchema;
import dev.prebug.stubs.store.FieldType;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowWriterTest {
  private final DatabaseFixture f =
      new DatabaseFixture(
          table("u_all")
              .numbered("HR", 99, 4)
              .field("u_bool", FieldType.BOOLEAN)
              .field(field("u_int", FieldType.INTEGER).choice("7", "Closed"))
              .field("u_dec", FieldType.DECIMAL)
              .field("u_date", FieldType.DATE)
              .field("u_when", FieldType.DATE_TIME)
              .field("u_time", FieldType.TIME)
              .field("u_span", FieldType.DURATION)
              .field(field("u_tiny").maxLength(5))
              .field(field("u_255").maxLength(255))
              .field(field("u_256").maxLength(256)));

  @ParameterizedTest
  @CsvSource({
    "u_bool, 1, true, false",
    "u_bool, TRUE, true, false",
    "u_bool, 0, false, false",
    "u_bool, yes, false, true",
    "u_int, 007, 7, false",
    "u_int, -12.9, -12, false",
    "u_int, 1e3, 1000, false",
    "u_int, closed, 7, true",
    "u_int, many, , true",
    "u_dec, 1.50, 1.5, false",
    "u_date, 2026-07-01 22:30:00, 2026-07-01, false",
    "u_date, 03/04/2026, 2026-03-04, false",
    "u_date, 03.04.2026, 2026-04-03, false",
    "u_date, 13-04-2026, 2026-04-13, false",
    "u_date, 12-04-2026, 2026-12-04, false",
    "u_date, 2026-02-30, , true",
    "u_date, 1-2-3, , true",
    "u_when, 2026-7-1 9:05, 2026-07-01 09:05:00, false",
    "u_when, 2026-07-01T10:00:00Z, 2026-07-01 00:00:00, true",
    "u_time, 08:30:00, 1970-01-01 08:30:00, false",
    "u_span, 2 03:00:00, 1970-01-03 03:00:00, false",
    "u_tiny, NULL, , false",
    "u_tiny, null, null, false",
  })
  void assignedTextTakesTheFieldsForm(String field, String text, String stored, boolean assumed) {
    assertThat(f.db.normalize(f.db.table("u_all").column(field), text)).isEqualTo(stored);
    assertThat(f.assumptions).hasSize(assumed ? 1 : 0);
  }

  @Test
  void stampsInsertsAndUpdates() {
    StoredRow first = f.insert("sys_user");
    f.now = f.now.plusSeconds(61);
    f.user = "ola";
    StoredRow second = f.update(f.update(first, "title=A"), "title=B");

    assertThat(first.get("sys_mod_count")).isEqualTo("0");
    assertThat(second.copyValues())
        .startsWith("id1", "2026-07-01 10:00:00", "admin", "2026-07-01 10:01:01", "ola", "2");
  }

  @Test
  void stampsCanBeLeftOut() {
    TableSchema users = f.db.table("sys_user");
    StoredRow row = f.db.insert(users, users.blank(), false);

    assertThat(f.db.update(row, row.copyValues(), false).copyValues())
        .startsWith("id1", null, null, null, null, null);
  }

  @Test
  void appliesDefaultsToEmptyFieldsAndNumbersRows() {
    StoredRow incident = f.insert("incident", "impact=1");

    assertThat(
            List.of(
                "number", "active", "impact", "priority", "opened_by", "opened_at", "knowledge"))
        .map(incident::get)
        .containsExactly("INC0010001", "true", "1", "5", "me", "2026-07-01 10:00:00", "false");
    assertThat(f.insert("incident", "number=MINE").get("number")).isEqualTo("MINE");
    assertThat(f.insert("incident").get("number")).isEqualTo("INC0010002");
    assertThat(f.insert("incident_task").get("number")).isEqualTo("TASK0020001");
    assertThat(f.insert("u_all").get("number")).isEqualTo("HR0099");
    assertThat(f.db.nextNumber(f.db.table("sys_user"))).isNull();
  }

  @Test
  void readsThePlatformsOwnDefaultScripts() {
    f.now = f.now.plusSeconds(13 * 3600);
    f.db.declare(
        List.of(
            table("u_all")
                .field(field("number").defaultValue("javascript:global.getNextObjNumberPadded();"))
                .field(field("u_date").defaultValue("javascript:gs.now()"))));
    StoredRow row = f.insert("u_all");

    assertThat(row.get("number")).isEqualTo("HR0099");
    assertThat(row.get("u_date")).isEqualTo("2026-07-02");
  }

  /** KB0685779: the database column is the limit, and above 255 it is a text column. */
  @Test
  void cutsTextAtTheDatabaseColumn() {
    String text = "x".repeat(300);
    f.insert("u_all", "u_tiny=" + "😀".repeat(40), "u_255=" + "x".repeat(255));
    assertThat(f.cuts).isEmpty();

    StoredRow row =
        f.insert("u_all", "u_tiny=" + "😀".repeat(41), "u_255=" + text, "u_256=" + text);

    assertThat(row.get("u_tiny")).isEqualTo("😀".repeat(40));
    assertThat(row.get("u_256")).isEqualTo(text);
    assertThat(f.cuts).containsExactly("u_all.u_tiny 82>80", "u_all.u_255 300>255");
  }

  @Test
  void refusesDuplicateKeys() {
    StoredRow ola = f.insert("sys_user", "sys_id=a", "user_name=ola");
    StoredRow kari = f.insert("sys_user", "user_name=kari");

    assertThat(f.insert("sys_user", "user_name=OLA")).isNull();
    assertThat(f.db.lastError()).contains("sys_user.user_name 'OLA'");

    assertThat(f.update(kari, "user_name=ola")).isNull();
    assertThat(f.update(ola, "user_name=Ola")).isNotNull();
    assertThat(f.insert("sys_user", "sys_id=A")).isNull();
    assertThat(f.db.lastError()).contains("sys_id A");
    assertThat(f.db.rows(ola.table())).hasSize(2);
  }

  @Test
  void anUpdateKeepsWhatAnotherWriterChanged() {
    StoredRow read = f.insert("sys_user", "title=Dev", "city=Oslo");
    f.update(read, "title=Boss");

    StoredRow latest = f.update(read, "city=Bergen");

    assertThat(List.of("title", "city", "sys_mod_count"))
        .map(latest::get)
        .containsExactly("Boss", "Bergen", "2");
    assertThat(read.get("city")).isEqualTo("Oslo");
  }

  @Test
  void aDeletedRowIsGone() {
    StoredRow row = f.insert("sys_user");

    assertThat(f.db.delete(row)).isTrue();
    assertThat(f.db.delete(row)).isFalse();
    assertThat(f.update(row, "title=X")).isNull();
    assertThat(f.db.lastError()).contains("no longer exists");
  }

  @Test
  void settingTheClassNameMovesARow() {
    StoredRow row =
        f.insert("cmdb_ci_server", "sys_id=a", "name=db1", "sys_class_name=cmdb_ci_win_server");
    assertThat(f.ids("cmdb_ci_win_server", "name=db1")).containsExactly("a");

    f.update(row, "sys_class_name=cmdb_ci_linux_server");

    assertThat(f.ids("cmdb_ci_win_server", "name=db1")).isEmpty();
    assertThat(f.ids("cmdb_ci_linux_server", "kernel_releaseISEMPTY")).containsExactly("a");
    assertThat(f.db.get(f.db.table("cmdb_ci_win_server"), "a")).isNull();
    assertThat(f.insert("incident", "sys_class_name=sys_user").table().name())
        .isEqualTo("incident");
  }

  @Test
  void calculatesAUsersName() {
    StoredRow user = f.insert("sys_user", "first_name=Åse");
    assertThat(user.get("name")).isEqualTo("Åse");
    assertThat(f.update(user, "last_name=Li").get("name")).isEqualTo("Åse Li");
    assertThat(f.insert("sys_user", "last_name=Li").get("name")).isEqualTo("Li");
    assertThat(f.assumptions).isEmpty();

    assertThat(List.of("first_name", "last_name"))
        .map(f.insert("sys_user", "name=Ola van Dam")::get)
        .containsExactly("Ola", "van Dam");
    assertThat(List.of("first_name", "last_name"))
        .map(f.insert("sys_user", "name=900160")::get)
        .containsExactly(null, "900160");
    assertThat(f.assumptions).containsExactly("Writing sys_user.name");
  }

  @Test
  void putInsertsThenUpdatesAndRunsNoScript() {
    TableSchema incidents = f.db.table("incident");
    f.db.put(
        incidents, Map.of("sys_id", "a", "state", "2", "sys_created_on", "2020-01-01 00:00:00"));
    StoredRow row = f.db.put(f.db.table("task"), Map.of("sys_id", "a", "impact", "1"));

    assertThat(
            List.of("state", "impact", "urgency", "sys_created_on", "sys_updated_by", "opened_by"))
        .map(row::get)
        .containsExactly("2", "1", "3", "2020-01-01 00:00:00", "admin", null);
    assertThat(f.db.rows(incidents)).containsExactly(row);
    assertThatThrownBy(() -> f.db.put(f.db.table("problem"), Map.of("sys_id", "a")))
        .hasMessageContaining("Unique Key violation");
  }

  @Test
  void showsValuesAsAUserSeesThem() {
    f.insert("sys_user", "sys_id=a", "first_name=Ann");
    f.insert("sys_user", "sys_id=b", "first_name=Bo");
    StoredRow row =
        f.insert(
            "incident",
            "caller_id=a",
            "assigned_to=gone",
            "watch_list=a,x@example.com,b",
            "state=2",
            "impact=9",
            "business_duration=1 02:01:30",
            "calendar_duration=00:00:45");

    assertThat(
            List.of("caller_id", "assigned_to", "watch_list", "impact", "opened_at", "closed_at"))
        .map(field -> f.shown(row, field))
        .containsExactly("Ann", "", "Ann, x@example.com, Bo", "9", "2026-07-01 12:00:00", "");
    assertThat(List.of("business_duration", "calendar_duration", "sys_class_name"))
        .map(field -> f.shown(row, field))
        .containsExactly("1 Day 2 Hours 1 Minute", "45 Seconds", "Incident");
    assertThat(f.db.displayValue(row, f.db.table("task").column("state"))).isEqualTo("In Progress");
    assertThat(f.db.displayValue(row)).isEqualTo("INC0010001");
    assertThat(f.shown(f.insert("u_all", "u_time=08:00:00"), "u_time")).isEqualTo("09:00:00");
  }

  @Test
  void aRingOfDisplayReferencesEnds() {
    f.db.declare(List.of(table("u_ring").reference("u_next", "u_ring").display("u_next")));

    assertThat(f.db.displayValue(f.insert("u_ring", "sys_id=a", "u_next=a"))).isEmpty();
  }
}
