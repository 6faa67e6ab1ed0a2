package dev.prebug.core.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

class MaskingTest {
  private static final String KEY = "kP3v-9Qz!r7Lw2Xm8NbT";
  private static final Masking MASKING = Masking.withKey(KEY);

  @TempDir Path folder;

  private static DataTable table(String name, List<String> values) {
    return DataTable.of(name, List.of("v"), values.stream().map(List::of).toList());
  }

  private static List<String> mask(Masking masking, List<String> values) {
    return masking.apply(Dataset.of(table("t", values))).table("t").values("v");
  }

  private Dataset csv(String content) throws IOException {
    Path source = Files.createDirectories(folder.resolve("export"));
    return Dataset.read(Files.writeString(source.resolve("people.csv"), content).getParent());
  }

  @Test
  void anyTextKeepsItsFormAndStaysDistinctAndJoinsSurvive() {
    Random random = new Random(17);
    int[] characters = "00012789abcxyzABCXYZåØéßıİжЖ李한 -.'^😀".codePoints().toArray();
    Set<String> distinct = new LinkedHashSet<>();
    for (int i = 0; i < 3_000; i++) {
      int length = i % 500 == 0 ? 700 : random.nextInt(i % 2 == 0 ? 3 : 12);
      distinct.add(
          new String(
              random.ints(length, 0, characters.length).map(at -> characters[at]).toArray(),
              0,
              length));
    }
    List<String> values = List.copyOf(distinct);
    List<String> some = values.subList(100, 200);

    Dataset masked = MASKING.apply(Dataset.of(table("people", values), table("jobs", some)));

    List<String> result = masked.table("people").values("v");
    assertThat(result).doesNotHaveDuplicates();
    assertThat(result.stream().map(MaskingTest::form))
        .containsExactlyElementsOf(values.stream().map(MaskingTest::form).toList());
    assertThat(masked.table("jobs").values("v")).isEqualTo(result.subList(100, 200));
    for (int i = 0; i < values.size(); i++) {
      if (values.get(i).matches(".*[1-9a-zA-Zåж李].*")) {
        assertThat(result.get(i)).isNotEqualTo(values.get(i));
      }
    }
  }

  private static String form(String text) {
    return text.replaceAll("(?<!\\d)(0*)[1-9]", "$1#")
            .replaceAll("(?<=#)\\d+", "~")
            .replaceAll("[a-z]", "a")
            .replaceAll("[A-Z]", "A")
            .replaceAll("[\\p{Ll}&&[^a]]", "æ")
            .replaceAll("[\\p{Lu}&&[^A]]", "Æ")
            .replaceAll("\\p{Lo}", "文")
        + text.length();
  }

  @Test
  void everyShortValueGetsAnotherOfItsLength() {
    List<String> numbers = IntStream.range(1, 1000).mapToObj(Integer::toString).toList();

    assertThat(mask(MASKING, numbers)).containsExactlyInAnyOrderElementsOf(numbers);
  }

  @Test
  void twinsInPaddingOrCaseStayTwins() {
    List<String> masked =
        mask(
            MASKING,
            List.of("0018575400", "18575400", "Tromsø", "TROMSØ", "aberg", "aberg@nav.no"));

    assertThat(masked.get(0)).isEqualTo("00" + masked.get(1));
    assertThat(masked.get(3)).isEqualTo(masked.get(2).toUpperCase(Locale.ROOT));
    assertThat(masked.get(5)).matches(masked.get(4) + "@[a-z]{3}\\.[a-z]{2}\\.invalid");
  }

  @Test
  void theKeyAloneDecides() {
    assertThat(Masking.withKey(KEY).apply("Ann Berg"))
        .isEqualTo(mask(MASKING, List.of("x", "Ann Berg")).get(1));
    assertThat(Masking.withKey(KEY + "2").apply("Ann Berg"))
        .isNotEqualTo(MASKING.apply("Ann Berg"));
  }

  @ParameterizedTest
  @NullSource
  @ValueSource(
      strings = {"", "hunter2", "passwordpassword", "12345678901234567890", "a1b2c3d4e5a1b2c3d4e5"})
  void refusesAWeakKeyWithoutShowingIt(String key) {
    assertThatThrownBy(() -> Masking.withKey(key))
        .isInstanceOf(IllegalArgumentException.class)
        .message()
        .doesNotContain("hunter", "password", "12345", "a1b2");
  }

  @Test
  void datesMoveTogetherAndKeepTheirSpelling() throws IOException {
    Dataset data =
        csv(
            "born;start;seen;compact\n25.03.1980;1/2/2026;2026-03-02T08:15:00+01:00;20260331\n01.02.1990;12/31/2026;9999-12-31;\n");

    List<DataRow> rows = MASKING.apply(data).table("people").rows();

    long shift = ChronoUnit.DAYS.between(LocalDate.of(1980, 3, 25), rows.get(0).date("born"));
    assertThat(shift).isBetween(-364L, -1L);
    assertThat(rows.get(1).text("born"))
        .isEqualTo(
            LocalDate.of(1990, 2, 1)
                .plusDays(shift)
                .format(DateTimeFormatter.ofPattern("dd.MM.uuuu")));
    assertThat(rows.get(0).date("start")).isEqualTo(LocalDate.of(2026, 1, 2).plusDays(shift));
    assertThat(rows.get(0).date("compact")).isEqualTo(LocalDate.of(2026, 3, 31).plusDays(shift));
    assertThat(rows.get(0).text("seen"))
        .isEqualTo(LocalDate.of(2026, 3, 2).plusDays(shift) + "T08:15:00+01:00");
    assertThat(rows.get(1).text("seen")).isEqualTo("9999-12-31");
  }

  @Test
  void aJsonCellStaysJsonAndAnAddressInProseCannotBeDelivered() {
    assertThat(MASKING.apply("[{\"mail\":\"ann@nav.no\",\"main\":true,\"id\":42}]"))
        .isEqualTo(
            "[{\"mail\":\""
                + MASKING.apply("ann@nav.no")
                + "\",\"main\":true,\"id\":"
                + MASKING.apply("42")
                + "}]");
    assertThat(MASKING.apply("Ask <ann@nav.no>."))
        .contains("<" + MASKING.apply("ann@nav.no") + ">.");
  }

  @Test
  void keepsOnlyWhatIsNamed() throws IOException {
    Dataset data = csv("Ann's export\nid,name,division\n1001,Ann,IT\n");

    Dataset masked = MASKING.keep("People.Division").apply(data);

    assertThat(masked.table("people").rows().get(0).toString())
        .contains("division=IT")
        .doesNotContain("Ann", "1001");
    assertThat(masked.skipped()).isEmpty();
    assertThatThrownBy(() -> MASKING.keep("people.divison").apply(data))
        .hasMessageContaining("nearest is 'people.division'");
  }

  @Test
  void nationalIdsStayValidAndDistinctAndJoinWithoutARuleOfTheirOwn() {
    List<String> ids = new ArrayList<>();
    Random random = new Random(5);
    while (ids.size() < 2_000) {
      String id =
          String.format(
              Locale.ROOT,
              "%02d%02d%02d%05d",
              1 + random.nextInt(28) + 40 * random.nextInt(2),
              1 + random.nextInt(12),
              84 + random.nextInt(2),
              random.nextInt(50_000));
      if (isValid(id) && !ids.contains(id)) {
        ids.add(id);
      }
    }

    Dataset masked =
        MASKING
            .rule("people.v", MaskingRule.norwegianNationalId())
            .apply(Dataset.of(table("jobs", ids), table("people", ids)));

    List<String> result = masked.table("people").values("v");
    assertThat(result)
        .doesNotHaveDuplicates()
        .allMatch(MaskingTest::isValid)
        .isEqualTo(masked.table("jobs").values("v"));
    for (int i = 0; i < ids.size(); i++) {
      assertThat(result.get(i))
          .isNotEqualTo(ids.get(i))
          .matches(
              "([0-2]\\d|3[01]|[4-6]\\d|7[01])(0\\d|1[0-2])"
                  + ids.get(i).substring(4, 6)
                  + "[0-49].*");
      assertThat(result.get(i).charAt(0) >= '4').isEqualTo(ids.get(i).charAt(0) >= '4');
      assertThat(result.get(i).charAt(8) % 2).isEqualTo(ids.get(i).charAt(8) % 2);
    }
  }

  // With a weight of 1 on the check digit, each weighted sum is a multiple of 11.
  private static boolean isValid(String id) {
    return List.of("3761894521", "54327654321").stream()
        .allMatch(
            weights ->
                IntStream.range(0, weights.length())
                            .map(i -> (weights.charAt(i) - '0') * (id.charAt(i) - '0'))
                            .sum()
                        % 11
                    == 0);
  }

  @Test
  void whatIsWrittenIsReadBackUnchanged() throws IOException {
    DataTable awkward =
        DataTable.of(
            "a/b",
            List.of("1", " x "),
            List.of(List.of("", ""), List.of("=1+1", " a\r\n\"b\" "), List.of("Total", "3")));
    Dataset sample =
        csv("id;start;pay\n1;25/03/2026;1,5\n2;01/02/2026;1,234\n")
            .withRows("people", row -> row.index() == 1);
    Dataset data =
        Dataset.of(awkward, sample.table("people"), DataTable.of("none", List.of("id"), List.of()));

    data.writeTo(folder.resolve("out"));
    data.writeTo(folder.resolve("out"));
    Dataset back = Dataset.read(folder.resolve("out"));

    assertThat(back.tables().toString()).isEqualTo(data.tables().toString());
    assertThat(back.table("a/b").rows().toString()).isEqualTo(awkward.rows().toString());
    assertThat(back.table("people").rows().get(0).date("start")).isEqualTo("2026-02-01");
    assertThat(back.table("people").rows().get(0).decimal("pay")).isEqualByComparingTo("1.234");
  }

  @Test
  void neverWritesOverOrBesideItsSource() throws IOException {
    Dataset masked = MASKING.apply(csv("id\n1001\n"));
    masked.writeTo(folder.resolve("out"));

    for (String taken : List.of("export", "out/../export/masked", "")) {
      assertThatThrownBy(() -> masked.writeTo(folder.resolve(taken)))
          .isInstanceOf(DataException.class);
    }
    assertThatThrownBy(() -> Dataset.read(folder.resolve("out")).writeTo(folder.resolve("out")))
        .hasMessageContaining("was read from");
    assertThat(folder.resolve("export").toFile().list()).containsExactly("people.csv");
    assertThat(folder.resolve("out/dataset.prebug.json")).content().doesNotContain(KEY, "1001");
  }

  @Test
  void leavesNoPersonInTheNamesOfMembersOrColumns() throws IOException {
    assertThat(MASKING.apply("{\"ann@nav.no\":{\"role\":null},\"Ann Berg\":true,\"1001\":true}"))
        .isEqualTo(
            "{\"%s\":{\"role\":null},\"%s\":true,\"%s\":true}",
            MASKING.apply("ann@nav.no"), MASKING.apply("Ann Berg"), MASKING.apply("1001"));
    Path export =
        Files.writeString(
            folder.resolve("teams.json"), "[{\"id@odata.type\":1,\"roles\":{\"ann@nav.no\":1}}]");
    assertThatThrownBy(() -> MASKING.apply(Dataset.read(export)))
        .hasMessageContaining("Column 2 of teams has an e-mail address");
  }

  @Test
  void placeholderDatesStayAndDoNotGiveTheShiftAway() {
    List<String> never = List.of("1900-01-01 00:00:00.000", "1899-12-30", "4712-12-31");

    assertThat(mask(MASKING, never)).isEqualTo(never);
    assertThat(mask(MASKING, List.of("20260331", "99991231")))
        .containsExactly(MASKING.apply("2026-03-31").replace("-", ""), "99991231");
  }

  @Test
  void guidsStayHexadecimal() {
    String guid = "3f2504e0-4f89-11d3-9a0c-0305e82c3301";

    assertThat(MASKING.apply(guid)).isNotEqualTo(guid).matches("[0-9a-f-]{36}");
    assertThat(MASKING.apply(guid.replace("-", "").toUpperCase(Locale.ROOT)))
        .matches("[0-9A-F]{32}");
  }

  @Test
  void aTimeAloneStaysAsItDoesBesideADate() {
    List<String> times = List.of("23:59", "8:05", "08:15:30", "2:30 PM");
    assertThat(mask(MASKING, times)).isEqualTo(times);
    assertThat(MASKING.apply("12.30")).isNotEqualTo("12.30");

    List<String> hours =
        IntStream.range(0, 100)
            .mapToObj(hour -> String.format(Locale.ROOT, "%02d:30", hour))
            .toList();
    assertThat(mask(MASKING, hours).subList(24, 100))
        .doesNotHaveDuplicates()
        .noneMatch(masked -> masked.matches("([01]\\d|2[0-3]):[0-5]\\d"));
  }

  @Test
  void aDateWithAYearOfTwoDigitsMovesWithTheOthers() {
    long shift =
        ChronoUnit.DAYS.between(
            LocalDate.of(2026, 3, 31), LocalDate.parse(MASKING.apply("2026-03-31")));
    for (String form : List.of("dd.MM.yy", "MM/dd/yy", "dd-MMM-yy", "dd.MM.yy' 14:30'")) {
      DateTimeFormatter format = DateTimeFormatter.ofPattern(form, Locale.ENGLISH);
      List<LocalDate> days =
          List.of(LocalDate.of(2026, 3, 31), LocalDate.of(2000, 1, 1), LocalDate.of(1999, 2, 3));

      assertThat(mask(MASKING, days.stream().map(format::format).toList()))
          .isEqualTo(days.stream().map(day -> format.format(day.plusDays(shift))).toList());
    }
  }

  @Test
  void aShortDateThatCanBeReadInTwoWaysIsRefusedAndACodeLikeOneIsNot() {
    assertThatThrownBy(() -> mask(MASKING, List.of("01/02/26"))).hasMessageContaining("dayFirst()");
    assertThatThrownBy(() -> mask(MASKING, List.of("26-03-31"))).hasMessageContaining("year first");
    assertThat(mask(MASKING, List.of("20-11-15", "40-47-84", "60-83-71")))
        .allMatch(code -> code.matches("\\d\\d-\\d\\d-\\d\\d"));
    assertThat(MASKING.apply("[\"12-05-26\"]")).matches("\\[\"\\d\\d-\\d\\d-\\d\\d\"]");
    assertThat(MASKING.apply("1.2.10")).matches("\\d\\.\\d\\.\\d\\d");
  }
}
