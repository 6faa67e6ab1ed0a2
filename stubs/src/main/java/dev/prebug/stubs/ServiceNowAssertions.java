package dev.prebug.stubs;

import dev.prebug.core.CoreAssertions;
import dev.prebug.core.assertions.JournalAssert;

/**
 * AssertJ assertions for an instance, its tables and its journal. Import {@code assertThat}
 * statically.
 */
public final class ServiceNowAssertions extends CoreAssertions {
  private ServiceNowAssertions() {}

  /**
   * Starts assertions on an instance's log, requests and silent misses: {@code
   * assertThat(sn).hasLogged("Synced 3 users").hasNoObservations()}.
   */
  public static JournalAssert assertThat(ServiceNow instance) {
    return assertThat(instance.journal());
  }
}
