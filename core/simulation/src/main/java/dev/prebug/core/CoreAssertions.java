package dev.prebug.core;

import dev.prebug.core.assertions.FindingsAssert;
import dev.prebug.core.assertions.JournalAssert;
import dev.prebug.core.assertions.TableAssert;
import dev.prebug.core.explore.Findings;
import dev.prebug.core.journal.Journal;
import dev.prebug.core.state.Table;

/** The simulation's AssertJ assertions. Import {@code assertThat} statically, beside AssertJ's. */
public class CoreAssertions {
  /** Lets another module's entry point inherit these, so that one import serves both. */
  protected CoreAssertions() {}

  /** Starts assertions on a table: {@code assertThat(users).row("id", "7").has("name", "Ada")}. */
  public static TableAssert assertThat(Table table) {
    return new TableAssert(table);
  }

  /** Starts assertions on the log, the messages and the requests of a simulation. */
  public static JournalAssert assertThat(Journal journal) {
    return new JournalAssert(journal);
  }

  /** Starts assertions on what the finders found: {@code assertThat(findings).isEmpty()}. */
  public static FindingsAssert assertThat(Findings findings) {
    return new FindingsAssert(findings);
  }
}
