package dev.prebug.core.explore.internal.diagnose;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import dev.prebug.core.coverage.ConditionCoverage;
import dev.prebug.core.coverage.Coverage;
import dev.prebug.core.coverage.SourceLine;
import dev.prebug.core.journal.Origin;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Searches the text of the scripts that ran in one run. */
final class ScriptLines {
  private static final Pattern NAME =
      Pattern.compile("(?<![\\w$.'\"])(?:this\\.)?([A-Za-z_$][\\w$]*)(?![\\w$]*\\s*\\()");

  private final Coverage coverage;

  ScriptLines(Coverage coverage) {
    this.coverage = coverage;
  }

  String textOf(Origin origin) {
    return coverage.line(origin).map(SourceLine::text).orElse("");
  }

  Stream<ConditionCoverage> conditions() {
    return coverage.scripts().stream().flatMap(script -> script.conditions().stream());
  }

  /** Returns the lines on which a statement ran. */
  Stream<Origin> ran() {
    return coverage.scripts().stream()
        .flatMap(
            script ->
                script.lines().stream()
                    .filter(not(Set.copyOf(script.linesNotRun())::contains))
                    .map(line -> new Origin(script.name().split(":", 2)[0], line)));
  }

  Stream<Origin> matching(String regex) {
    Pattern pattern = Pattern.compile(regex);
    return ran().filter(origin -> pattern.matcher(textOf(origin)).find());
  }

  /** Returns the nearest line above that sets up a variable or constant which a line reads. */
  Optional<Origin> definitionFor(Origin user) {
    String read = textOf(user).replaceFirst("^[^=(]*=(?!=)", "");
    String names =
        NAME.matcher(read)
            .results()
            .map(name -> Pattern.quote(name.group(1)))
            .collect(joining("|"));
    Pattern sets =
        Pattern.compile(
            "^(?:var |let |const )?(?:"
                + names
                + ")(?:\\s*[=:](?!=)(?!\\s*(?:function|new Glide(?:Record|Agg)))|\\.(?:set(?!Value\\(['\"])|add)\\w*\\()");
    return IntStream.iterate(
            user.line() - 1, line -> line > 0 && !names.isEmpty(), line -> line - 1)
        .mapToObj(line -> new Origin(user.file(), line))
        .filter(origin -> sets.matcher(textOf(origin)).find())
        .findFirst();
  }
}
