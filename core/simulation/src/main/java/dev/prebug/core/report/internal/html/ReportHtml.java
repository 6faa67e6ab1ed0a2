package dev.prebug.core.report.internal.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prebug.core.report.internal.mask.ReportMask;
import dev.prebug.core.report.internal.page.ReportPage;
import dev.prebug.support.HtmlWriter;
import dev.prebug.support.Wording;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;

/**
 * The page. All of it can be read without scripts, which mail previews and CI servers block: the
 * script only adds the browser for whole tables.
 */
public final class ReportHtml {
  private final ReportPage page;
  private final HtmlWriter html;

  private ReportHtml(ReportPage page, HtmlWriter html) {
    this.page = page;
    this.html = html;
  }

  /** Returns the whole page. */
  public static String render(ReportPage page) {
    return HtmlWriter.page(
        page.title(),
        resource("report.css"),
        resource("report.js"),
        html -> new ReportHtml(page, html).body());
  }

  private void body() {
    html.element("header", this::header);
    html.element("main", this::sections);
    html.element("footer", this::footer);
    html.data("tables", page.scenarios().stream().map(ReportHtml::tablesOf).toList());
  }

  /** What the script needs: each table's first state, and its changes step by step. */
  private record BrowsableTables(
      List<ReportPage.InitialTable> tables, List<List<List<ReportPage.RowChange>>> steps) {}

  private static BrowsableTables tablesOf(ReportPage.ScenarioCard scenario) {
    return new BrowsableTables(
        scenario.tables(),
        scenario.steps().stream()
            .map(step -> step.tables().stream().map(ReportPage.TableDiff::changes).toList())
            .toList());
  }

  private void header() {
    html.element("p.brand", "Prebug report");
    html.element("h1", page.title());
    if (!page.wholeTables().isEmpty()) {
      html.element(
          "p.notice",
          "This report holds every row of "
              + Wording.list(page.wholeTables())
              + ". Share it as you would share that data.");
    }
    html.element("nav", this::tiles);
  }

  private void tiles() {
    countTile("findings", page.findings().isEmpty() ? "" : "failed", page.findings(), "finding");
    countTile("observations", "", page.observations(), "observation");
    List<ReportPage.StepCard> steps =
        page.scenarios().stream().flatMap(scenario -> scenario.steps().stream()).toList();
    if (!steps.isEmpty()) {
      long passed = steps.stream().filter(step -> step.status().equals("passed")).count();
      String tone = passed == steps.size() ? "passed" : "failed";
      tile("scenarios", tone, passed + " of " + steps.size(), "steps passed");
    }
    int lines = page.coverage().stream().mapToInt(ReportPage.CoverageCard::lines).sum();
    int run = page.coverage().stream().mapToInt(ReportPage.CoverageCard::linesRun).sum();
    int scripts = page.scripts().size();
    if (lines > 0) {
      tile("scripts", "", Wording.number(run) + " of " + Wording.number(lines), "script lines ran");
    } else if (scripts > 0) {
      tile("scripts", "", Wording.number(scripts), scripts == 1 ? "script ran" : "scripts ran");
    }
    int gaps = page.notSimulated().size() + page.assumptions().size();
    tile("not-simulated", "", Wording.number(gaps), "not simulated or assumed");
  }

  private void countTile(String section, String tone, List<?> items, String noun) {
    tile(section, tone, Wording.number(items.size()), items.size() == 1 ? noun : section);
  }

  private void tile(String section, String tone, String figure, String label) {
    html.element(
        tone.isEmpty() ? "a.tile" : "a.tile." + tone,
        () -> {
          html.element("strong", figure);
          html.text(" " + label);
        },
        "href",
        "#" + section);
  }

  private void sections() {
    section(
        "findings",
        "Findings",
        "Outcomes that changed, and rules that were broken.",
        this::findings);
    section(
        "observations",
        "Observations",
        "Things that passed in silence. They may be harmless.",
        this::observations);
    if (!page.scenarios().isEmpty()) {
      section(
          "scenarios",
          "Scenarios",
          "Steps in order, each on the state that the one before left.",
          this::scenarios);
    }
    if (!page.scripts().isEmpty() || !page.coverage().isEmpty()) {
      section(
          "scripts",
          "Scripts",
          "What never ran was not tested. Compare each SHA-256 with that of what was delivered.",
          new ScriptsHtml(html, page)::write);
    }
    section(
        "not-simulated",
        "What was not simulated",
        "This run says nothing about these.",
        this::notSimulated);
  }

  private void section(String id, String heading, String lead, Runnable content) {
    html.element(
        "section",
        () -> {
          html.element("h2", heading);
          html.element("p.lead", lead);
          content.run();
        },
        "id",
        id);
  }

  private void findings() {
    if (page.findings().isEmpty()) {
      html.element("p.card.none", "No findings were reported.");
    }
    for (int i = 0; i < page.findings().size(); i++) {
      new FindingHtml(html).write(i + 1, page.findings().get(i));
    }
    for (int i = 0; i < page.scenarios().size(); i++) {
      new ScenarioHtml(html, i, page.scenarios().get(i)).writeLinkToFailure();
    }
  }

  private void observations() {
    if (page.observations().isEmpty()) {
      html.element("p.card.none", "Nothing was observed.");
    } else {
      html.element(
          "ul.card.rows",
          () -> page.observations().forEach(seen -> html.element("li", () -> observation(seen))));
    }
  }

  private void observation(ReportPage.ObservationLine seen) {
    html.element(
        "p.line",
        () -> {
          html.element("span.badge.wrong-state", seen.kind());
          html.element("strong", seen.subject());
          html.optional("code.origin", seen.origin());
          html.element("span.aside", Wording.count(seen.count(), "case"));
        });
    html.optional("p.prose", seen.example());
  }

  private void scenarios() {
    for (int i = 0; i < page.scenarios().size(); i++) {
      new ScenarioHtml(html, i, page.scenarios().get(i)).write();
    }
  }

  private void notSimulated() {
    html.element(
        "div.pair",
        () -> {
          gaps(
              "Left out, by the team's account",
              page.notSimulated(),
              "The team has listed nothing, which does not mean that all was simulated.");
          gaps("Assumed in this run", page.assumptions(), "The run recorded no assumption.");
        });
  }

  private void gaps(String heading, List<String> items, String ifNone) {
    html.element(
        "div.card.padded",
        () -> {
          html.element("h3", heading);
          html.list("ul", items);
          html.optional("p.muted", items.isEmpty() ? ifNone : "");
        });
  }

  private void footer() {
    html.text("All times are virtual. Those in findings are in " + page.zone() + ". ");
    html.text(ReportMask.HIDDEN + " stands for a secret");
    html.text(
        page.hiddenColumns().isEmpty()
            ? "."
            : ", or for a value of " + String.join(", ", page.hiddenColumns()) + ".");
  }

  private static String resource(String name) {
    try (InputStream in =
        Objects.requireNonNull(ReportHtml.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
