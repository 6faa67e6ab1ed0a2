package dev.prebug.core.explore;

import dev.prebug.core.bus.Fault;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;

/** The steps of a run: a finished history, or one that is made up as it goes. */
interface Script {
  /** The running world, as a step sees it. */
  interface Stage {
    Object world();

    LocalDate today();

    /** Says what is going on, in case it throws. */
    void begin(String activity);

    void apply(Record command);

    void arm(Fault fault);
  }

  /** Returns the wait before each step. */
  List<Duration> gaps();

  void perform(int step, Stage stage);

  static Script of(History history) {
    return new Script() {
      @Override
      public List<Duration> gaps() {
        return history.steps().stream().map(History.Step::gap).toList();
      }

      @Override
      public void perform(int step, Stage stage) {
        Object event = history.steps().get(step).event();
        if (event instanceof Fault fault) {
          stage.arm(fault);
        } else if (event instanceof Record command) {
          stage.apply(command);
        }
      }
    };
  }
}
