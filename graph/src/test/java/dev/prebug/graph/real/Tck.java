package dev.prebug.graph.real;

import dev.prebug.graph.CypherQuery;
import dev.prebug.graph.Graph;
import io.cucumber.gherkin.GherkinParser;
import io.cucumber.messages.types.Pickle;
import io.cucumber.messages.types.PickleStep;
import io.cucumber.messages.types.PickleTableRow;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the openCypher TCK from its jar: the scenarios that match on a graph and only read. */
final class Tck {
  private static final Pattern MATCHES = Pattern.compile("(?i)\\bMATCH\\b");
  private static final Pattern WRITES_OR_CALLS =
      Pattern.compile("(?i)\\b(CREATE|MERGE|SET|DELETE|REMOVE|CALL)\\b");
  private static final Pattern NAMED_GRAPH = Pattern.compile("the (\\S+) graph");

  /** A scenario, with the number of rows that the TCK expects. */
  record Scenario(
      String name, String script, String query, Map<String, Object> parameters, int rows) {
    @Override
    public String toString() {
      return name + "\n" + query;
    }
  }

  private Tck() {}

  static List<Scenario> scenarios() {
    URL feature = Tck.class.getResource("/graphs/yago/openCypher-yago-graph.cypher");
    try (FileSystem jar =
            FileSystems.newFileSystem(
                Path.of(URI.create(feature.getPath().replaceFirst("!.*", ""))));
        Stream<Path> files = Files.walk(jar.getPath("/features"))) {
      GherkinParser parser =
          GherkinParser.builder().includeSource(false).includeGherkinDocument(false).build();
      List<Scenario> scenarios = new ArrayList<>();
      for (Path file :
          files.filter(each -> each.toString().endsWith(".feature")).sorted().toList()) {
        if (!MATCHES.matcher(Files.readString(file)).find()) {
          continue;
        }
        for (Pickle pickle :
            parser.parse(file).flatMap(envelope -> envelope.getPickle().stream()).toList()) {
          read(file, pickle).ifPresent(scenarios::add);
        }
      }
      return scenarios;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Optional<Scenario> read(Path file, Pickle pickle) throws IOException {
    List<String> script = new ArrayList<>();
    Map<String, Object> parameters = new HashMap<>();
    String query = "";
    int rows = -1;
    for (PickleStep step : pickle.getSteps()) {
      String text = step.getText();
      String block =
          step.getArgument()
              .flatMap(argument -> argument.getDocString())
              .map(doc -> doc.getContent())
              .orElse("");
      List<PickleTableRow> table =
          step.getArgument()
              .flatMap(argument -> argument.getDataTable())
              .map(data -> data.getRows())
              .orElse(List.of());
      Matcher named = NAMED_GRAPH.matcher(text);
      if (named.matches()) {
        script.add(
            Files.readString(
                    file.resolve("/graphs/" + named.group(1) + "/" + named.group(1) + ".cypher"))
                .replaceFirst(";\\s*$", ""));
      } else if (text.startsWith("having executed")) {
        script.add(block);
      } else if (text.startsWith("parameters are")) {
        table.forEach(
            row ->
                parameters.put(
                    row.getCells().get(0).getValue(), valueOf(row.getCells().get(1).getValue())));
      } else if (text.startsWith("executing query")) {
        query = block;
      } else if (text.startsWith("the result should be") && rows < 0) {
        rows = Math.max(0, table.size() - 1);
      }
    }
    boolean wanted =
        !script.isEmpty()
            && rows >= 0
            && MATCHES.matcher(query).find()
            && !WRITES_OR_CALLS.matcher(query).find();
    return wanted
        ? Optional.of(
            new Scenario(
                file.getFileName() + " " + pickle.getName(),
                String.join(";\n", script),
                query,
                parameters,
                rows))
        : Optional.empty();
  }

  private static Object valueOf(String literal) {
    return CypherQuery.parse("RETURN " + literal + " AS v")
        .rows(Graph.builder().build(), Map.of())
        .get(0)
        .get("v");
  }
}
