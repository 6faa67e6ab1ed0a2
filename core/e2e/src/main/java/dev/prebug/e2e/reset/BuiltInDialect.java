package dev.prebug.e2e.reset;

import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** The dialects that need no registration. */
enum BuiltInDialect implements Dialect {
  POSTGRESQL {
    @Override
    public List<Table> tables(Connection connection) throws SQLException {
      // A partition follows its parent. An extension's tables, such as PostGIS's, are not data.
      return query(
          connection,
          """
          select n.nspname, c.relname
          from pg_class c join pg_namespace n on n.oid = c.relnamespace
          where c.relkind in ('r', 'p') and not c.relispartition
            and n.nspname !~ '^pg_' and n.nspname <> 'information_schema'
            and not exists (select 1 from pg_depend d
              where d.classid = 'pg_class'::regclass and d.objid = c.oid and d.deptype = 'e')
          order by 1, 2""");
    }

    @Override
    public void truncate(Connection connection, List<Table> tables) throws SQLException {
      List<Table> partitioned =
          query(
              connection,
              "select n.nspname, c.relname from pg_class c"
                  + " join pg_namespace n on n.oid = c.relnamespace where c.relkind = 'p'");
      // ONLY spares a kept table that inherits from an emptied one; a partitioned table refuses it.
      String names =
          tables.stream()
              .map(table -> (partitioned.contains(table) ? "" : "only ") + table.quoted())
              .collect(joining(", "));
      try (Statement statement = connection.createStatement()) {
        statement.execute("set lock_timeout = '20s'");
        statement.execute("truncate " + names);
      }
    }
  },

  H2 {
    @Override
    public List<Table> tables(Connection connection) throws SQLException {
      return query(
          connection,
          """
          select table_schema, table_name from information_schema.tables
          where table_type = 'BASE TABLE'
            and upper(table_schema) not in ('INFORMATION_SCHEMA', 'PG_CATALOG')
          order by 1, 2""");
    }

    @Override
    public void truncate(Connection connection, List<Table> tables) throws SQLException {
      try (Statement statement = connection.createStatement()) {
        statement.execute("set referential_integrity false");
        try {
          for (Table table : tables) {
            statement.execute("truncate table " + table.quoted() + " continue identity");
          }
        } finally {
          statement.execute("set referential_integrity true");
        }
      }
    }
  };

  @Override
  public boolean supports(String productName) {
    return name().equalsIgnoreCase(productName);
  }

  private static List<Table> query(Connection connection, String sql) throws SQLException {
    var tables = new ArrayList<Table>();
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      while (rows.next()) {
        tables.add(new Table(rows.getString(1), rows.getString(2)));
      }
    }
    return tables;
  }
}
