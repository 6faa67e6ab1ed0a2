package dev.prebug.e2e.reset;

import dev.prebug.e2e.system.Database;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Empties every table of a database except the named ones and the history of common migration
 * tools. Sequences keep counting, since a running application may hold a block of them.
 */
public final class Truncation implements Reset {
  private static final List<String> MIGRATION_HISTORY =
      List.of(
          "flyway_schema_history",
          "databasechangelog",
          "databasechangeloglock",
          "__EFMigrationsHistory",
          "schema_migrations",
          "alembic_version",
          "django_migrations",
          "_prisma_migrations",
          "knex_migrations",
          "knex_migrations_lock");

  private final Database database;
  private final List<String> kept;
  private final List<String> schemas;
  private final List<Dialect> dialects;

  private Truncation(Builder builder) {
    database = builder.database;
    kept = List.copyOf(builder.kept);
    schemas = List.copyOf(builder.schemas);
    dialects =
        Stream.concat(builder.dialects.stream(), Stream.of(BuiltInDialect.values())).toList();
  }

  /** Starts to describe the truncation of this database. */
  public static Builder builder(Database database) {
    return new Builder(database);
  }

  @Override
  public void beforeTest() {
    try (Connection connection = database.connect()) {
      truncate(connection);
    } catch (SQLException e) {
      throw new IllegalStateException("Cannot truncate " + database + ": " + e.getMessage(), e);
    }
  }

  void truncate(Connection connection) throws SQLException {
    Dialect dialect = dialectFor(connection.getMetaData().getDatabaseProductName());
    List<Table> all = dialect.tables(connection);
    checkNames(all);
    List<Table> emptied = all.stream().filter(this::isEmptied).toList();
    for (Table table : all) {
      if (!isEmptied(table)) {
        checkReferences(connection, table, emptied);
      }
    }
    if (!emptied.isEmpty()) {
      dialect.truncate(connection, emptied);
    }
    if (!connection.getAutoCommit()) {
      connection.commit();
    }
  }

  @Override
  public List<String> secrets() {
    return database.secrets();
  }

  private Dialect dialectFor(String product) {
    return dialects.stream()
        .filter(dialect -> dialect.supports(product))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalStateException(
                    "No dialect knows how to truncate "
                        + product
                        + ". Implement Dialect and pass it to Truncation.Builder.dialect(...)."));
  }

  // A misspelt name would otherwise empty the very table that it was meant to keep.
  private void checkNames(List<Table> all) {
    if (all.isEmpty()) {
      throw new IllegalStateException(
          database + " has no tables. Is it the right database, and have its migrations run?");
    }
    for (String name : kept) {
      if (all.stream().noneMatch(table -> isNamed(table, name))) {
        throw new IllegalStateException(
            "There is no table '"
                + name
                + "' to keep, so nothing was truncated. The tables are "
                + all);
      }
    }
    for (String schema : schemas) {
      if (all.stream().noneMatch(table -> table.schema().equalsIgnoreCase(schema))) {
        throw new IllegalStateException(
            "There is no table in the schema '" + schema + "'. The tables are " + all);
      }
    }
  }

  private static void checkReferences(Connection connection, Table keptTable, List<Table> emptied)
      throws SQLException {
    try (ResultSet keys =
        connection.getMetaData().getImportedKeys(null, keptTable.schema(), keptTable.name())) {
      while (keys.next()) {
        var target = new Table(keys.getString("PKTABLE_SCHEM"), keys.getString("PKTABLE_NAME"));
        if (emptied.contains(target)) {
          throw new IllegalStateException(
              "The kept table "
                  + keptTable
                  + " has a foreign key to "
                  + target
                  + ", so nothing was truncated. Keep both tables or neither.");
        }
      }
    }
  }

  private boolean isEmptied(Table table) {
    return (schemas.isEmpty() || schemas.stream().anyMatch(table.schema()::equalsIgnoreCase))
        && Stream.concat(kept.stream(), MIGRATION_HISTORY.stream())
            .noneMatch(name -> isNamed(table, name));
  }

  private static boolean isNamed(Table table, String name) {
    return table.name().equalsIgnoreCase(name) || table.toString().equalsIgnoreCase(name);
  }

  /** Collects the settings of a {@link Truncation}. */
  public static final class Builder {
    private final Database database;
    private final List<String> kept = new ArrayList<>();
    private final List<String> schemas = new ArrayList<>();
    private final List<String> disposable = new ArrayList<>();
    private final List<Dialect> dialects = new ArrayList<>();

    private Builder(Database database) {
      this.database = database;
    }

    /** Keeps these tables, with or without their schema and in any letter case. */
    public Builder except(String... tables) {
      kept.addAll(List.of(tables));
      return this;
    }

    /** Empties tables in these schemas only, in place of all schemas. */
    public Builder schemas(String... names) {
      schemas.addAll(List.of(names));
      return this;
    }

    /** Adds a dialect, which is asked before the built-in ones. */
    public Builder dialect(Dialect dialect) {
      dialects.add(dialect);
      return this;
    }

    /**
     * Allows a host other than loopback. Write the name out: one taken from the same setting as the
     * URL protects nothing.
     *
     * @param host the host as the URL spells it or, for a URL that shows no host, the whole URL
     */
    public Builder disposable(String host) {
      disposable.add(host);
      return this;
    }

    /**
     * Builds the reset, without connecting.
     *
     * @throws IllegalStateException if the database is neither on loopback nor named as disposable
     */
    public Truncation build() {
      for (String place : JdbcLocation.remotePlaces(database.url())) {
        if (disposable.stream().noneMatch(place::equalsIgnoreCase)) {
          boolean hostUnknown = place.equals(database.url());
          throw new IllegalStateException(
              "Refusing to truncate "
                  + database
                  + ": "
                  + (hostUnknown ? "the URL does not show that it is" : place + " is not")
                  + " on loopback. If all its data may be destroyed, say so with disposable(\""
                  + (hostUnknown ? database : place)
                  + "\").");
        }
      }
      return new Truncation(this);
    }
  }
}
