package dev.prebug.mutation.internal.bytecode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prebug.mutation.fixtures.Shapes;
import dev.prebug.mutation.internal.Change;
import dev.prebug.mutation.internal.Plan;
import dev.prebug.mutation.internal.Settings;
import dev.prebug.mutation.internal.process.ClassPath;
import java.util.List;
import org.junit.jupiter.api.Test;

class JavaPlannerTest {
  private static Plan plan(Settings settings) {
    return JavaPlanner.plan(
        settings, ClassPath.of(List.of(Shapes.class)), List.of(Shapes.class.getName()));
  }

  private static List<String> changes(Settings settings, String method, String... operators) {
    return plan(settings).mutants().stream()
        .map(Plan.Planned::change)
        .filter(
            change ->
                change.function().equals("Shapes." + method)
                    && List.of(operators).contains(change.operator()))
        .map(Change::description)
        .toList();
  }

  @Test
  void showsEachRemovedConditionWithTheValueThatItTakes() {
    // PIT's _ELSE mutants always jump. javac jumps when a < SIZE is true, b != null false, c true.
    assertThat(plan(new Settings()).mutants().stream().map(Plan.Planned::change))
        .filteredOn(
            change -> change.function().endsWith("either") && change.origin().contains("_ELSE"))
        .extracting(Change::description)
        .containsExactly("a < SIZE -> true", "b != null -> false", "c -> true");
  }

  @Test
  void findsEachOperatorOfALine() {
    assertThat(changes(new Settings(), "either", "arithmetic", "boundary"))
        .containsExactly(
            "a < SIZE -> a <= SIZE",
            "a - 1 -> a + 1",
            "count += a - 1 -> count -= a - 1",
            "-count -> count");
    assertThat(changes(new Settings(), "positives", "arithmetic", "boundary"))
        .containsExactlyInAnyOrder("n > 0 -> n >= 0", "n / 2 -> n * 2");
    assertThat(changes(new Settings(), "reset", "call", "body"))
        .containsExactly("removed names.clear();", "{ names.clear(); } -> {}");
  }

  @Test
  void fallsBackToWordsWhereOnlyTypesCouldTellWhichOperatorItIs() {
    assertThat(changes(new Settings(), "label", "arithmetic"))
        .containsExactly("n % 2 -> n * 2", "Replaced integer addition with subtraction");
  }

  @Test
  void mutatesWhatAStaticInitialiserCalls() {
    assertThat(changes(new Settings(), "scaled", "arithmetic")).containsExactly("n * 8 -> n / 8");
  }

  @Test
  void aGetterNeedsNoBodyMutantBesideItsReturnMutant() {
    assertThat(changes(new Settings(), "count", "return", "body")).containsExactly("count -> 0");
  }

  @Test
  void aConstantIsNotReplacedByItself() {
    assertThat(changes(new Settings(), "guarded", "return")).containsExactly("false -> true");
  }

  @Test
  void leavesLoggingAloneUnlessAsked() {
    Settings settings = new Settings();
    assertThat(changes(settings, "either", "call")).isEmpty();
    settings.filtersOff = List.of("logging");
    assertThat(changes(settings, "either", "call"))
        .singleElement()
        .asString()
        .startsWith("removed LOG.fine");
  }

  @Test
  void takesMoreMutatorsFromPit() {
    Settings settings = new Settings();
    settings.pitMutators = List.of("INLINE_CONSTS");
    assertThat(changes(settings, "scaled", "INLINE_CONSTS"))
        .containsExactly("Substituted 8 with 9");
    settings.pitMutators = List.of("CONSTS");
    assertThatThrownBy(() -> plan(settings)).hasMessageContainingAll("'CONSTS'", "INLINE_CONSTS");
  }
}
