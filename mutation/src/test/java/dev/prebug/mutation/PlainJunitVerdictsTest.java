package dev.prebug.mutation;

import static dev.prebug.mutation.Runs.only;
import static dev.prebug.mutation.Runs.quiet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prebug.mutation.fixtures.Leftovers;
import dev.prebug.mutation.fixtures.Ordered;
import dev.prebug.mutation.fixtures.Stateful;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A verdict is what the whole suite would say of that change in a new JVM. */
class PlainJunitVerdictsTest {
  @TempDir Path folder;

  private Mutations of(Class<?> code, Class<?> tests) {
    return quiet(Mutations.ofClasses(code).testedBy(tests), folder.resolve("reports"));
  }

  private static List<Verdict> verdictsIn(MutationReport report, String function) {
    return report.mutants().stream()
        .filter(mutant -> mutant.function().endsWith("." + function))
        .map(Mutant::verdict)
        .toList();
  }

  @Test
  void stateAndTimeCountAsTheyDoInTheBuild() {
    MutationReport report = of(Stateful.Code.class, Stateful.Checks.class).run();

    assertThat(only(report, "next", "++issued -> 0").verdict()).isEqualTo(Verdict.KILLED);
    // Two mutants return 0, and the second must not meet the ticket of the first.
    assertThat(verdictsIn(report, "ticket")).hasSize(3).containsOnly(Verdict.SURVIVED);
    assertThat(verdictsIn(report, "reset")).containsOnly(Verdict.KILLED);
    assertThat(verdictsIn(report, "see")).containsOnly(Verdict.KILLED);
    assertThat(only(report, "pause", "slow -> true").verdict()).isEqualTo(Verdict.KILLED);
    assertThat(only(report, "hasZero", "number == 0 -> false").verdict())
        .isEqualTo(Verdict.SURVIVED);
  }

  @Test
  void aTestMeetsWhatEarlierTestsLeave() {
    MutationReport report =
        quiet(
                Mutations.ofClasses(Ordered.Stock.class)
                    .testedBy(Ordered.Checks.class, Ordered.InstanceChecks.class),
                folder)
            .run();

    // Alone these would give 0 - 1 and fail. In the suite they give 100 - 1.
    assertThat(verdictsIn(report, "onShelf")).containsOnlyOnce(Verdict.SURVIVED);
    assertThat(only(report, "onShelf", "shelf + more -> shelf - more").suggestedAssertion())
        .isEmpty();
    assertThat(verdictsIn(report, "owned")).containsOnlyOnce(Verdict.SURVIVED);
    assertThat(verdictsIn(report, "ordered")).containsOnlyOnce(Verdict.SURVIVED);
    assertThat(only(report, "missing", "wanted - shelf -> wanted + shelf").verdict())
        .isEqualTo(Verdict.KILLED);
    assertThat(only(report, "localise", "french -> true").verdict()).isEqualTo(Verdict.KILLED);
  }

  @Test
  void aMutantDeletesNoOtherFileAndExcludedTestsDoNotRun() throws IOException {
    Path unrelated = Files.writeString(folder.resolve("notes.txt"), "mine");
    System.setProperty(Stateful.CleanerChecks.FOLDER, folder.toString());
    Mutations mutations =
        of(Stateful.Cleaner.class, Stateful.CleanerChecks.class).excludingTags("live | slow");

    MutationReport report = mutations.excludingTests("CleanerChecks.takes*").run();

    assertThat(unrelated).hasContent("mine");
    assertThat(report.mutants(Verdict.ERROR))
        .singleElement()
        .satisfies(mutant -> assertThat(mutant.reason().orElseThrow()).contains("notes.txt"));
    assertThat(report.mutants(Verdict.KILLED)).hasSize(2);
    assertThatThrownBy(mutations.excludingMethods("claen")::run).hasMessageContaining("'claen'");
  }

  @Test
  void aFileThatTheTestsMoveComesBackAfterAMutant() throws IOException {
    Path settings = Files.writeString(folder.resolve("settings.txt"), "mine");
    System.setProperty(Stateful.SwapperChecks.FILE, settings.toString());

    MutationReport report = of(Stateful.Swapper.class, Stateful.SwapperChecks.class).run();

    assertThat(verdictsIn(report, "restore")).containsOnly(Verdict.KILLED);
    assertThat(settings).hasContent("mine");
    assertThat(folder.resolve("backup")).doesNotExist();
  }

  @Test
  void aClassThatStartsOnceInAJvmIsJudged() {
    MutationReport report = of(Stateful.Metered.class, Stateful.MeteredChecks.class).run();

    assertThat(verdictsIn(report, "limit")).containsOnly(Verdict.KILLED);
    assertThat(only(report, "label", "n % 2 -> n * 2").suggestedAssertion())
        .hasValue("assertEquals(\"n1\", Stateful.Metered.label(3));");
  }

  @Test
  void whatAContextKeepsFromEarlierRunsHidesNoKill() {
    MutationReport report = of(Stateful.Store.class, Stateful.StoreChecks.class).run();

    assertThat(verdictsIn(report, "save")).containsOnly(Verdict.KILLED);
  }

  @Test
  void whatATestLeftInAContextEarlierCausesNoKill() {
    MutationReport report = of(Leftovers.Cart.class, Leftovers.CartChecks.class).run();

    // A new cart is empty, and has no owner.
    assertThat(verdictsIn(report, "empty")).containsOnly(Verdict.SURVIVED);
    assertThat(verdictsIn(report, "forgive")).containsOnly(Verdict.SURVIVED);
    assertThat(verdictsIn(report, "start")).containsOnly(Verdict.SURVIVED);
    assertThat(
            only(report, "isOwned", "{ return owners.contains(\"Ada\"); } -> { return false; }")
                .verdict())
        .isEqualTo(Verdict.SURVIVED);
    assertThat(verdictsIn(report, "take")).containsOnly(Verdict.KILLED);
  }

  @Test
  void workThatOutlastsATestCountsAsInTheBuild() {
    MutationReport report = of(Leftovers.Jobs.class, Leftovers.JobChecks.class).run();

    assertThat(only(report, "spin", "left > 0 -> true").verdict()).isEqualTo(Verdict.SURVIVED);
    assertThat(verdictsIn(report, "queue")).containsOnly(Verdict.KILLED);
    assertThat(verdictsIn(report, "note")).containsOnly(Verdict.KILLED);
  }

  @Test
  void oneMoreContextConfirmsAllTheSurvivorsOfATest() throws IOException {
    try (ServerSocketChannel starts =
        ServerSocketChannel.open()
            .bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
      System.setProperty(Stateful.WeakStoreChecks.PORT, "" + starts.socket().getLocalPort());

      MutationReport report =
          of(Stateful.Store.class, Stateful.WeakStoreChecks.class).workers(1).run();

      assertThat(verdictsIn(report, "volume")).hasSize(4).containsOnly(Verdict.SURVIVED);
      assertThat(verdictsIn(report, "check")).containsOnly(Verdict.KILLED);
      starts.configureBlocking(false);
      int count = 0;
      for (SocketChannel start = starts.accept(); start != null; start = starts.accept()) {
        start.close();
        count++;
      }
      assertThat(count).isEqualTo(2);
    }
  }

  @Test
  void aFailureIsPreferredToALoopAndALongTestGivesNoFalseReason() {
    MutationReport report = of(Stateful.Walker.class, Stateful.WalkerChecks.class).run();

    assertThat(verdictsIn(report, "next")).containsOnly(Verdict.KILLED);
    assertThat(only(report, "walk", "place * 2L -> place / 2L").reason().orElseThrow())
        .doesNotContain("throws");
  }
}
