package dev.prebug.e2e.work;

import dev.prebug.e2e.system.Confidential;
import dev.prebug.e2e.system.Database;
import java.util.List;

/** Lists the background jobs of a service, finished ones included. */
@FunctionalInterface
public interface WorkSource extends Confidential {
  /** The jobs as they are now. A running job that leaves the list counts as done. */
  List<Job> jobs() throws Exception;

  /**
   * Jobs from a query with three columns: the id, a description, and the state as {@code running},
   * {@code done} or {@code failed} in any letter case. Any other state is an error.
   */
  static WorkSource query(Database database, String sql) {
    return new QueriedWork(database, sql);
  }
}
