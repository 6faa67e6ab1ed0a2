package dev.prebug.mutation.docs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.prebug.mutation.MutationReport;
import dev.prebug.mutation.Mutations;
import org.junit.jupiter.api.Test;

class AgesTest {
  static class Ages {
    static boolean isAdult(int age) {
      return age >= 18;
    }
  }

  @Test
  void tellsAdultsFromChildren() {
    assertTrue(Ages.isAdult(30));
    assertFalse(Ages.isAdult(5));
  }

  @Test
  void wouldTheseTestsNotice() {
    MutationReport report = Mutations.ofClasses(Ages.class).testedBy(AgesTest.class).run();

    // Nothing tests an 18-year-old, so "age > 18" survives.
    assertEquals(1, report.survivors().size());
  }
}
