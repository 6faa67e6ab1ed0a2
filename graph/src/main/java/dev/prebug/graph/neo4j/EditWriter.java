package dev.prebug.graph.neo4j;

import dev.prebug.graph.Edit;
import dev.prebug.graph.internal.value.CypherText;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.neo4j.driver.Record;
import org.neo4j.driver.TransactionContext;

/** Makes edits within one transaction. */
final class EditWriter {
  private static final String NODE = "MATCH (e) WHERE elementId(e) = $id ";
  private static final String RELATIONSHIP = "MATCH ()-[e]->() WHERE elementId(e) = $id ";

  private final TransactionContext transaction;
  private final Map<String, String> created = new HashMap<>();

  EditWriter(TransactionContext transaction) {
    this.transaction = transaction;
  }

  void write(Edit edit) {
    if (edit instanceof Edit.CreateNode create) {
      created.put(
          create.id(),
          run(
                  edit,
                  "CREATE (e"
                      + CypherText.labels(create.labels())
                      + ") SET e = $values RETURN elementId(e)",
                  "",
                  "",
                  create.properties())
              .get(0)
              .asString());
    } else if (edit instanceof Edit.CreateRelationship create) {
      run(
          edit,
          NODE
              + "MATCH (b) WHERE elementId(b) = $to CREATE (e)-[r:"
              + CypherText.name(create.type())
              + "]->(b) SET r = $values RETURN 1",
          node(create.fromId()),
          node(create.toId()),
          create.properties());
    } else if (edit instanceof Edit.SetLabel set) {
      run(
          edit,
          NODE
              + (set.present() ? "SET e:" : "REMOVE e:")
              + CypherText.name(set.label())
              + " RETURN 1",
          node(set.id()),
          "",
          Map.of());
    } else if (edit instanceof Edit.SetNodeProperty set) {
      run(
          edit,
          NODE + "SET e += $values RETURN 1",
          node(set.id()),
          "",
          Collections.singletonMap(set.key(), set.value()));
    } else if (edit instanceof Edit.SetRelationshipProperty set) {
      run(
          edit,
          RELATIONSHIP + "SET e += $values RETURN 1",
          set.id(),
          "",
          Collections.singletonMap(set.key(), set.value()));
    } else if (edit instanceof Edit.DeleteRelationship delete) {
      run(edit, RELATIONSHIP + "DELETE e RETURN 1", delete.id(), "", Map.of());
    } else {
      run(
          edit,
          NODE + "DETACH DELETE e RETURN 1",
          node(((Edit.DeleteNode) edit).id()),
          "",
          Map.of());
    }
  }

  private String node(String id) {
    return created.getOrDefault(id, id);
  }

  private Record run(Edit edit, String cypher, String id, String to, Map<String, ?> values) {
    List<Record> rows =
        transaction
            .run(cypher, Map.of("id", id, "to", to, "values", Neo4jDatabase.driverForm(values)))
            .list();
    if (rows.isEmpty()) {
      throw new IllegalArgumentException(
          "The database lacks what this edit needs: "
              + edit
              + ". Nothing was written. Edits must be generated for a graph that was read from this database.");
    }
    return rows.get(0);
  }
}
