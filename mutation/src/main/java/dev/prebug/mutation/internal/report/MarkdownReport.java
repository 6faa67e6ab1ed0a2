package dev.prebug.mutation.internal.report;

import dev.prebug.mutation.Verdict;
import dev.prebug.mutation.internal.Result;
import dev.prebug.mutation.internal.RunResult;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The summary for a pull request or a wiki. */
final class MarkdownReport {
  private static final int MOST_MUTANTS = 100;
  private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]<>|#&~@$!]");
  private static final Pattern BREAKS = Pattern.compile("\\R");

  private MarkdownReport() {}

  static String of(RunResult run) {
    StringJoiner text = new StringJoiner("\n\n", "", "\n");
    text.add("# Mutation report: " + plain(run.scope().title())).add(Wording.counts(run));
    text.add("## Trend")
        .add(run.trend().isEmpty() ? "There is no earlier report." : bullets(run.trend()));
    Wording.notes(run).forEach((title, lines) -> text.add("## " + title).add(bullets(lines)));
    for (Verdict verdict :
        Stream.concat(Wording.LISTED.stream(), Stream.of(Verdict.ACCEPTED)).toList()) {
      List<Result> results = run.with(verdict);
      if (results.isEmpty()) {
        continue;
      }
      text.add("## " + Wording.label(verdict) + " (" + results.size() + ")");
      List<Result> shown = results.subList(0, Math.min(results.size(), MOST_MUTANTS));
      if (verdict == Verdict.SURVIVED) {
        // Each line of a diff starts with its sign, so none can close the fence.
        shown.forEach(
            result ->
                text.add("### " + plain(Wording.heading(result)))
                    .add("```diff\n" + result.diff() + "\n```")
                    .add(plain(Wording.explanation(result))));
      } else {
        text.add(
            bullets(
                shown.stream()
                    .map(
                        result ->
                            Wording.heading(result)
                                + ": "
                                + result.description()
                                + "; "
                                + Wording.explanation(result))
                    .toList()));
      }
      if (shown.size() < results.size()) {
        text.add(
            "The other " + (results.size() - shown.size()) + " are in " + ReportFolder.HTML + ".");
      }
    }
    return text.toString();
  }

  private static String bullets(List<String> lines) {
    return lines.stream().map(line -> "- " + plain(line)).collect(Collectors.joining("\n"));
  }

  private static String plain(String text) {
    return MARKUP.matcher(BREAKS.matcher(text).replaceAll(" ")).replaceAll("\\\\$0");
  }
}
