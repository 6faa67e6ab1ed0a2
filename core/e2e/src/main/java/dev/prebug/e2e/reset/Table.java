package dev.prebug.e2e.reset;

/**
 * A table, spelled as the database's catalogue spells it.
 *
 * @param schema the schema that holds it
 * @param name its name in that schema
 */
public record Table(String schema, String name) {
  /** The name for SQL, in standard double quotes. */
  public String quoted() {
    return quote(schema) + "." + quote(name);
  }

  /** The schema and the name, with a dot between them. */
  @Override
  public String toString() {
    return schema + "." + name;
  }

  private static String quote(String identifier) {
    return '"' + identifier.replace("\"", "\"\"") + '"';
  }
}
