package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.prebug.mutation.Mutant;
import dev.prebug.mutation.MutationReport;
import dev.prebug.mutation.MutationTest;
import dev.prebug.mutation.Mutations;
import dev.prebug.mutation.Verdict;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AgesTest {
  @Test
  void tellsAdultsFromChildren(@TempDir Path unused) {
    assertTrue(Ages.isAdult(30));
    assertFalse(Ages.isAdult(5));
  }

  @MutationTest(classes = Ages.class)
  void missesTheBoundary(MutationReport report) {
    assertEquals(
        List.of("- return age >= 18;\n+ return age > 18;"),
        report.survivors().stream().map(Mutant::diff).toList());
    assertEquals(2, report.mutants(Verdict.KILLED).size());
  }

  public static void main(String[] args) {
    new AgesTest()
        .missesTheBoundary(Mutations.ofClasses(Ages.class).testedBy(AgesTest.class).run());
  }
}
