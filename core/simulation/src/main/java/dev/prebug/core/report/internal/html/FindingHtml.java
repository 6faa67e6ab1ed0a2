package dev.prebug.core.report.internal.html;

import dev.prebug.core.report.internal.page.ReportPage;
import dev.prebug.support.HtmlWriter;
import dev.prebug.support.Wording;
import java.util.List;

/** One finding on the page. */
final class FindingHtml {
  /** More than this is folded away, so that the next finding stays in sight. */
  private static final int OPEN_LINES = 3;

  private final HtmlWriter html;

  FindingHtml(HtmlWriter html) {
    this.html = html;
  }

  void write(int number, ReportPage.FindingCard finding) {
    html.element(
        "article.card.finding",
        () -> {
          html.element("div.heading", () -> heading(number, finding));
          html.optional("p.example", finding.example());
          differences(finding.differences());
          finding.excerpts().forEach(each -> html.element("figure.excerpt", () -> excerpt(each)));
          finding.details().forEach(detail -> html.element("p.prose", detail));
          html.element("div.evidence", () -> evidence(finding));
          if (!finding.replay().isEmpty()) {
            folded("Replay", () -> html.element("pre", finding.replay()));
          }
        },
        "id",
        "finding-" + number);
  }

  private void heading(int number, ReportPage.FindingCard finding) {
    html.element("a.number", String.valueOf(number), "href", "#finding-" + number);
    html.element("h3", finding.title());
    html.element(
        "p.line",
        () -> {
          html.element("span.badge.failed", finding.kind());
          html.element("strong", Wording.count(finding.count(), "case"));
          finding.origins().forEach(origin -> html.element("code.origin", origin));
        });
  }

  private void excerpt(ReportPage.EventPart excerpt) {
    html.element("figcaption", excerpt.name());
    html.element("pre", excerpt.text());
  }

  private void differences(List<ReportPage.CellDifference> all) {
    if (!all.isEmpty()) {
      table(all.subList(0, Math.min(all.size(), OPEN_LINES)));
    }
    if (all.size() > OPEN_LINES) {
      folded(
          Wording.count(all.size() - OPEN_LINES, "more example"),
          () -> table(all.subList(OPEN_LINES, all.size())));
    }
  }

  private void table(List<ReportPage.CellDifference> differences) {
    html.table(
        "table.compare",
        List.of("Row", "Column", "Expected", "Actual"),
        () -> differences.forEach(cell -> html.element("tr", () -> difference(cell))));
  }

  private void difference(ReportPage.CellDifference cell) {
    html.element("td", cell.table() + " " + cell.row());
    html.element("td", cell.column());
    html.element("td", () -> html.value(cell.expected()));
    html.element("td.wrong", () -> html.value(cell.actual()));
  }

  private void evidence(ReportPage.FindingCard finding) {
    if (!finding.history().isEmpty()) {
      part("History", finding.history().size(), () -> html.list("ol.history", finding.history()));
    }
    if (!finding.log().events().isEmpty()) {
      part(
          "What the consumer logged",
          finding.log().events().size(),
          () -> new TimelineHtml(html).write(finding.log()));
    }
  }

  private void part(String heading, int lines, Runnable content) {
    if (lines > 4 * OPEN_LINES) {
      folded(heading + ", " + lines + " lines", content);
    } else {
      html.element("h4", heading);
      content.run();
    }
  }

  private void folded(String summary, Runnable content) {
    html.element(
        "details.more",
        () -> {
          html.element("summary", summary);
          content.run();
        });
  }
}
