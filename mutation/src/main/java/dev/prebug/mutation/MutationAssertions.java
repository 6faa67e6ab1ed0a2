package dev.prebug.mutation;

/** The entry point to assertions on a mutation run. Without one, survivors fail nothing. */
public final class MutationAssertions {
  private MutationAssertions() {}

  /** Starts assertions on a report. */
  public static MutationReportAssert assertThat(MutationReport report) {
    return new MutationReportAssert(report);
  }
}
