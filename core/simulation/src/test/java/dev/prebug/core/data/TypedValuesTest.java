package dev.prebug.core.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TypedValuesTest {
  private static final ZoneId OSLO = ZoneId.of("Europe/Oslo");

  private static DataRow firstOf(String... column) {
    return DataTable.of("t", List.of("v"), Stream.of(column).map(List::of).toList()).rows().get(0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2026-05-31",
        "2026/5/31",
        "20260531",
        "31.05.2026",
        "31/5/2026",
        "5/31/2026",
        "31-05-2026",
        "31 May 2026",
        "31. mai 2026",
        "31-MAI-2026",
        "May 31st, 2026",
        "2026-05-31T00:00:00Z",
        "2026-05-31 14:30"
      })
  void readsADateThatCanMeanOnlyOneThing(String text) {
    assertThat(firstOf(text).date("v")).isEqualTo("2026-05-31");
  }

  private static DataRow beside(String value, String... others) {
    List<List<String>> rows = Stream.of(others).map(other -> List.of(value, other)).toList();
    return DataTable.of("t", List.of("v", "other"), rows).rows().get(0);
  }

  @Test
  void otherColumnsSettleDatesThatAreWrittenAlike() {
    assertThat(beside("01.02.2028", "13.03.2026").date("v")).isEqualTo("2028-02-01");
    assertThat(beside("1/2/2028", "3/13/2026 14:30").date("v")).isEqualTo("2028-01-02");
  }

  @ParameterizedTest
  @CsvSource({
    "01/02/2028, 13.03.2026, ''",
    "01/02/2028, 13/03/2026, 03/13/2026",
    "01.02.2028, 1.20.2026, ''",
    "01-02-2028, 45-03-2026, ''"
  })
  void otherColumnsSettleNothingUnlessTheyAreAlikeAndAgree(String value, String one, String two) {
    assertThatThrownBy(() -> beside(value, one, two).date("v")).hasMessageContaining("may be");
  }

  @Test
  void theColumnDecidesTheOrderOfDayAndMonth() {
    assertThat(firstOf("01/02/2026", "", "13/02/2026").date("v")).isEqualTo("2026-02-01");
    assertThat(firstOf("01/02/2026", "02/13/2026").date("v")).isEqualTo("2026-01-02");
    assertThat(firstOf("02/02/2026").date("v")).isEqualTo("2026-02-02");
    assertThatThrownBy(() -> firstOf("01/02/2026", "13/02/2026", "02/13/2026").date("v"))
        .hasMessageContainingAll("row 2", "has the day first", "row 3", "has the month first");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "01/02/2026|may be 2026-02-01 or 2026-01-02",
        "01.02.2026|dayFirst()",
        "31.05.26|year of two digits",
        "46083|serial number",
        "2026-02-30|not a day in the calendar",
        "2026-03-01T23:00:00Z|depends on the zone",
        "2026-03-01 25:00|time that does not exist",
        "soon|is not a date",
        "''|the cell is empty"
      })
  void refusesADateThatIsUnclear(String text, String message) {
    assertThatThrownBy(() -> firstOf(text).date("v"))
        .hasMessageContainingAll("t, row 1, column 'v'", message);
  }

  @Test
  void readsTimes() {
    assertThat(firstOf("31.05.2026 kl. 14.30").dateTime("v")).isEqualTo("2026-05-31T14:30");
    assertThat(firstOf("5/31/2026 12:05:09 AM").dateTime("v")).isEqualTo("2026-05-31T00:05:09");
    assertThat(firstOf("2026-05-31 14:30").instant("v", OSLO)).isEqualTo("2026-05-31T12:30:00Z");
    assertThat(firstOf("2026-05-31T14:30:00.1234567-03:00").instant("v", OSLO))
        .isEqualTo("2026-05-31T17:30:00.123456700Z");
    assertThatThrownBy(() -> firstOf("2026-05-31T14:30Z").dateTime("v"))
        .hasMessageContaining("offset");
    assertThatThrownBy(() -> firstOf("2026-10-25 02:30").instant("v", OSLO))
        .hasMessageContaining("occurs twice");
    assertThat(firstOf("").optionalDate("v")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1234.5",
        "1234,5",
        "1,234.5",
        "1.234,5",
        "1 234,50",
        "1'234.5",
        "1.2345E3",
        "+1234.5"
      })
  void readsANumberThatCanMeanOnlyOneThing(String text) {
    assertThat(firstOf(text).decimal("v")).isEqualByComparingTo("1234.5");
  }

  @Test
  void theColumnDecidesTheDecimalMark() {
    assertThat(firstOf("1.234", "0.5").decimal("v")).isEqualByComparingTo("1.234");
    assertThat(firstOf("1.234", "0,5").integer("v")).isEqualTo(1234);
    assertThatThrownBy(() -> firstOf("1.234", "17").decimal("v"))
        .hasMessageContaining("may be 1.234 or 1234");
    assertThatThrownBy(() -> firstOf("1.5", "2,5").decimal("v")).hasMessageContaining("in one way");
  }

  @ParameterizedTest
  @ValueSource(strings = {"NaN", "12 kg", "#N/A", "1,23,4", "-", "1.5", "2147483648", "1e999"})
  void refusesWhatIsNoWholeNumber(String text) {
    assertThatThrownBy(() -> firstOf(text).integer("v"))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("'" + text + "' is not");
  }

  @Test
  void readsFlags() {
    assertThat(Stream.of("TRUE", "Ja", "yes", "1")).allMatch(word -> firstOf(word).bool("v"));
    assertThat(Stream.of("False", "NEI", "no", "0")).noneMatch(word -> firstOf(word).bool("v"));
    assertThatThrownBy(() -> firstOf("maybe").bool("v")).hasMessageContaining("not true or false");
  }
}
