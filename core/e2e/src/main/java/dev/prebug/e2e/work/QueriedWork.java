package dev.prebug.e2e.work;

import dev.prebug.e2e.system.Database;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads jobs with SQL. */
record QueriedWork(Database database, String sql) implements WorkSource {
  private static final int TIMEOUT_SECONDS = 30;

  @Override
  public List<Job> jobs() throws SQLException {
    var jobs = new ArrayList<Job>();
    try (Connection connection = database.connect();
        Statement statement = connection.createStatement()) {
      statement.setQueryTimeout(TIMEOUT_SECONDS);
      try (ResultSet rows = statement.executeQuery(sql)) {
        if (rows.getMetaData().getColumnCount() != 3) {
          throw new IllegalStateException("The query must give id, description and state: " + sql);
        }
        while (rows.next()) {
          jobs.add(
              new Job(
                  rows.getString(1),
                  Objects.toString(rows.getString(2), ""),
                  state(rows.getString(3))));
        }
      }
    }
    return jobs;
  }

  @Override
  public List<String> secrets() {
    return database.secrets();
  }

  private static Job.State state(@Nullable String text) {
    return Stream.of(Job.State.values())
        .filter(state -> text != null && state.name().equalsIgnoreCase(text.strip()))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalStateException(
                    "A job has the state '"
                        + text
                        + "'. Map it to running, done or failed with CASE in the query."));
  }
}
