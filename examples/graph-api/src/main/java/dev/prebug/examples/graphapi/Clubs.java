package dev.prebug.examples.graphapi;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.neo4j.driver.Driver;
import org.neo4j.driver.Record;
import org.neo4j.driver.Session;
import org.neo4j.driver.TransactionContext;
import org.neo4j.driver.Value;

/** Users, their friends and their clubs. Nearly every answer depends on the graph. */
final class Clubs {
  private static final Reply NO_USER = Reply.error(404, "no such user");

  private final Driver driver;

  Clubs(Driver driver) {
    this.driver = driver;
  }

  Reply user(long id) {
    try (Session session = driver.session()) {
      List<Record> users =
          session
              .run(
                  "MATCH (u:User {id: $id}) RETURN u.name AS name, u.status AS status",
                  Map.of("id", id))
              .list();
      if (users.isEmpty()) {
        return NO_USER;
      }
      if (users.get(0).get("status").asString().equals("closed")) {
        return Reply.error(410, "account closed");
      }
      return new Reply(
          200, new TreeMap<>(Map.of("id", id, "name", users.get(0).get("name").asString())));
    }
  }

  Reply register(long id, String name, long age) {
    return inTransaction(
        tx -> {
          if (isUser(tx, id)) {
            return Reply.error(409, "id taken");
          }
          tx.run(
              "CREATE (:User {id: $id, name: $name, age: $age, status: 'active'})",
              Map.of("id", id, "name", name, "age", age));
          return new Reply(
              201, new TreeMap<>(Map.of("id", id, "registered", Instant.now().toString())));
        });
  }

  Reply friends(long id, long olderThan) {
    return names(
        id,
        """
        MATCH (:User {id: $id})-[:KNOWS]->(friend:User) WHERE friend.age > $age
        RETURN friend.name AS name ORDER BY name""",
        Map.of("id", id, "age", olderThan));
  }

  Reply suggestions(long id) {
    return names(
        id,
        """
        MATCH (u:User {id: $id})-[:KNOWS]->(friend:User)-[:KNOWS]->(other:User {status: 'active'})
        WHERE other <> u AND NOT (u)-[:KNOWS]->(other)
        WITH other, count(DISTINCT friend) AS shared WHERE shared >= 2
        RETURN other.name AS name ORDER BY name LIMIT 10""",
        Map.of("id", id));
  }

  Reply join(String club, long id) {
    Map<String, Object> both = Map.of("id", id, "club", club);
    String pair = "MATCH (u:User {id: $id}), (c:Club {name: $club}) ";
    return inTransaction(
        tx -> {
          Predicate<String> finds = query -> tx.run(query, both).hasNext();
          if (!isUser(tx, id)) {
            return NO_USER;
          }
          if (!finds.test("MATCH (c:Club {name: $club}) RETURN c")) {
            return Reply.error(404, "no such club");
          }
          if (finds.test(pair + "WHERE (u)-[:MEMBER_OF]->(c) RETURN u")) {
            return Reply.error(409, "already a member");
          }
          if (finds.test(pair + "WHERE u.age < c.minAge RETURN u")) {
            return Reply.error(403, "too young");
          }
          if (!finds.test(
              pair
                  + "MATCH (u)-[k:KNOWS]->(:User)-[:MEMBER_OF {role: 'officer'}]->(c) WHERE k.since < 2020 RETURN u")) {
            return Reply.error(403, "no sponsor");
          }
          if (finds.test(
              "MATCH (c:Club {name: $club}) WHERE COUNT { (:User)-[:MEMBER_OF]->(c) } >= 5 RETURN c")) {
            return Reply.error(409, "club is full");
          }
          tx.run(pair + "CREATE (u)-[:MEMBER_OF {role: 'member'}]->(c)", both);
          return new Reply(201, new TreeMap<>(both));
        });
  }

  private Reply names(long id, String query, Map<String, Object> parameters) {
    return inTransaction(
        tx -> {
          if (!isUser(tx, id)) {
            return NO_USER;
          }
          List<String> names =
              tx.run(query, parameters).stream()
                  .map(row -> row.get("name"))
                  .map(Value::asString)
                  .toList();
          return names.isEmpty() ? new Reply(204, null) : new Reply(200, names);
        });
  }

  private static boolean isUser(TransactionContext tx, long id) {
    return tx.run("MATCH (u:User {id: $id}) RETURN count(u) > 0", Map.of("id", id))
        .single()
        .get(0)
        .asBoolean();
  }

  private Reply inTransaction(Function<TransactionContext, Reply> work) {
    try (Session session = driver.session()) {
      return session.executeWrite(work::apply);
    }
  }
}
