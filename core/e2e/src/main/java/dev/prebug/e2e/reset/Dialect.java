package dev.prebug.e2e.reset;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** How one kind of database lists and empties its tables. PostgreSQL and H2 are built in. */
public interface Dialect {
  /** Whether this dialect is for the product that the JDBC driver names, such as {@code Oracle}. */
  boolean supports(String productName);

  /** The application's tables: no views, and nothing that belongs to the database itself. */
  List<Table> tables(Connection connection) throws SQLException;

  /**
   * Empties exactly these tables. They may refer to each other, also in a circle; no other listed
   * table refers to them.
   */
  void truncate(Connection connection, List<Table> tables) throws SQLException;
}
