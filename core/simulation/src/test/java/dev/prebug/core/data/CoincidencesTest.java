package dev.prebug.core.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CoincidencesTest {
  private final Random random = new Random(5);

  /** Makes a table from its titles and a function that gives row 1, 2 and so on. */
  private static DataTable table(String name, String titles, int rows, IntFunction<List<?>> row) {
    return DataTable.of(
        name,
        List.of(titles.split(" ", -1)),
        IntStream.rangeClosed(1, rows)
            .mapToObj(n -> row.apply(n).stream().map(Object::toString).toList())
            .toList());
  }

  private static List<String> found(DataTable... tables) {
    return Coincidences.in(Dataset.of(tables)).stream().map(Coincidence::toString).toList();
  }

  private int upTo(int most) {
    return 1 + random.nextInt(most);
  }

  @Test
  void findsEqualIdsAndTheSelfReferenceThatFitsBoth() {
    for (int first : new int[] {0, 900_000}) {
      assertThat(
              found(
                  table(
                      "staff",
                      "hr_id person_id manager_id",
                      100,
                      n -> List.of(first + n, first + n, n == 1 ? "" : first + 1 + n % 7))))
          .containsExactly(
              "staff.hr_id and staff.person_id are equal in 100 of 100 rows",
              "staff.manager_id resolves in staff.hr_id and staff.person_id alike: 7 of 7 different values, used in 99 rows");
    }
  }

  @Test
  void needsNoTitleWhenTheValuesCannotBeChance() {
    assertThat(
            found(
                table("t", "a b", 50, n -> List.of(new UUID(n, n), new UUID(n, n))),
                table("u", "c", 80, n -> List.of(new UUID(1 + n % 9, 1 + n % 9)))))
        .hasSize(2);
  }

  @Test
  void countsAroundEmptyCellsAndDanglingReferences() {
    assertThat(
            found(
                table(
                    "staff",
                    "id legacyId",
                    100,
                    n -> List.of(5000 + n, n > 60 ? "NULL" : 5000 + n)),
                table(
                    "cars",
                    "driver",
                    30,
                    n -> List.of(n == 1 ? 99999 : n == 2 ? 0 : 5000 + n % 20 + 1))))
        .containsExactly(
            "staff.id and staff.legacyId are equal in 60 of 100 rows; the rest lack an id",
            "cars.driver resolves in staff.id and staff.legacyId alike: 20 of 21 different values, used in 29 rows");
  }

  @Test
  void threeEqualColumnsAreOneCoincidence() {
    assertThat(found(table("t", "aId bId cId", 9, n -> List.of("K" + n, "K" + n, "K" + n))))
        .containsExactly("t.aId, t.bId and t.cId are equal in 9 of 9 rows");
  }

  @Test
  void findsReferencesThatAreAlwaysEqual() {
    assertThat(
            found(table("orders", "bill_to_id ship_to_id", 40, n -> List.of(n % 6 + 1, n % 6 + 1))))
        .hasSize(1);
  }

  @Test
  void findsAReferenceThatFitsTwoSystemsFiles() {
    assertThat(
            found(
                table(
                    "hr",
                    "employeeNo boss",
                    90,
                    n -> List.of(70_000 + 3 * n, 70_003 + 3 * (n % 8))),
                table("payroll", "payee_id", 90, n -> List.of(70_000 + 3 * n))))
        .singleElement()
        .asString()
        .startsWith("hr.boss resolves in hr.employeeNo and payroll.payee_id alike");
  }

  @Test
  void findsAReferenceToTwoKeysThatHoldTheSameIdsInAnotherOrder() {
    assertThat(
            found(
                table("customers", "id erp_id", 50, n -> List.of(n, 51 - n)),
                table("orders", "id customer_id", 200, n -> List.of(n, upTo(50)))))
        .singleElement()
        .asString()
        .startsWith("orders.customer_id resolves in customers.id and customers.erp_id");
  }

  @Test
  void oneRowThatDecidesEndsTheCoincidence() {
    assertThat(
            found(
                table(
                    "staff",
                    "hrId personId managerId",
                    100,
                    n -> List.of(8000 + n, n == 3 ? 77777 : 8000 + n, 8001 + n % 20))))
        .isEmpty();
  }

  @Test
  void isQuietAboutAnOrdinarySchemaOfCounters() {
    for (int first : new int[] {0, 1000, 100_000}) {
      assertThat(
              found(
                  table(
                      "Categories", "CategoryID Name", 8, n -> List.of(first + n, "Category " + n)),
                  table(
                      "Employees",
                      "EmployeeID ReportsTo Extension",
                      9,
                      n -> List.of(first + n, n < 3 ? "" : first + 1 + n % 2, 5400 + n)),
                  table(
                      "Customers",
                      "id support_rep_id",
                      60,
                      n -> List.of(first + n, first + 2 + upTo(3))),
                  table(
                      "Products",
                      "id category_id stock",
                      60,
                      n -> List.of(first + n, first + upTo(8), upTo(50))),
                  table(
                      "Orders",
                      "id customer_id employee_id ship_via created_by",
                      400,
                      n ->
                          List.of(
                              first + n,
                              first + upTo(60),
                              first + upTo(9),
                              upTo(3),
                              first + upTo(9))),
                  table(
                      "OrderLines",
                      "id order_id product_id quantity line_no",
                      900,
                      n ->
                          List.of(
                              first + n, first + upTo(400), first + upTo(60), upTo(20), upTo(4)))))
          .as("ids from %d", first + 1)
          .isEmpty();
    }
  }

  @Test
  void isQuietAboutOneToOneForeignKeys() {
    IntFunction<UUID> user = n -> new UUID(7, n);
    assertThat(
            found(
                table("profiles", "user_id", 40, n -> List.of(user.apply(n))),
                table("teams", "code head_id", 10, n -> List.of("T" + n, user.apply(n))),
                table(
                    "users",
                    "id manager_id",
                    40,
                    n -> List.of(user.apply(n), user.apply(1 + n % 10))),
                table(
                    "posts",
                    "author user_id",
                    99,
                    n -> List.of(user.apply(upTo(40)), user.apply(upTo(40))))))
        .isEmpty();
  }

  @Test
  void isQuietAboutAForeignKeyThatIsUniqueInATinyTable() {
    assertThat(
            found(
                table("staff", "staff_id store_id", 2, n -> List.of(n, n)),
                table("store", "store_id manager_staff_id", 2, n -> List.of(n, n))))
        .isEmpty();
  }

  @Test
  void isQuietAboutOneSeriesInSeveralFiles() {
    assertThat(
            found(
                table("addresses", "ansattnr", 40, n -> List.of("A" + n)),
                table("ansatte", "ansattnr leder", 40, n -> List.of("A" + n, "A" + (1 + n % 5))),
                table("salaries", "ansattnr", 40, n -> List.of("A" + n))))
        .isEmpty();
  }

  @Test
  void isQuietAboutFlagsConstantsAmountsDatesAndText() {
    assertThat(
            found(
                table(
                    "rows",
                    "id sort_order active paid tenant_id org_id gross net created_at seen name shown rate cut",
                    28,
                    n ->
                        List.of(
                            n,
                            n,
                            n % 2,
                            n % 2,
                            7,
                            7,
                            100 + n,
                            100 + n,
                            "2026-02-" + n,
                            "2026-02-" + n,
                            "N " + n,
                            "N " + n,
                            n + ".5",
                            n + ".5"))))
        .isEmpty();
  }

  @Test
  void smallNumbersDoNotBecomeReferencesJustBecauseTwoKeysAreEqual() {
    assertThat(
            found(
                table(
                    "staff",
                    "id legacy_id department_id grade",
                    200,
                    n -> List.of(n, n, upTo(12), upTo(9))),
                table("visits", "id hours room_id", 150, n -> List.of(n, upTo(8), upTo(30)))))
        .containsExactly("staff.id and staff.legacy_id are equal in 200 of 200 rows");
  }

  @Test
  void tooLittleDataSaysNothing() {
    assertThat(found()).isEmpty();
    assertThat(found(table("t", "id ref", 0, n -> List.of()))).isEmpty();
    assertThat(found(table("t", "id other_id # _", 3, n -> List.of(n, n, "", "")))).isEmpty();
  }
}
