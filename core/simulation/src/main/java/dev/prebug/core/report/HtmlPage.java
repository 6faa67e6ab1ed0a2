package dev.prebug.core.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Objects;

/**
 * The page. All of it can be read without scripts, which mail previews and CI servers block: the
 * script only adds the browser for whole tables.
 */
final class HtmlPage {
  private final Page page;
  private final Html html = new Html();

  private HtmlPage(Page page) {
    this.page = page;
  }

  static String render(Page page) {
    HtmlPage writer = new HtmlPage(page);
    writer.document();
    return writer.html.toString();
  }

  private void document() {
    String style = resource("report.css");
    String script = resource("report.js");
    html.raw("<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n");
    html.raw("<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n");
    html.raw(
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; style-src '"
            + hash(style)
            + "'; script-src '"
            + hash(script)
            + "'\">\n<link rel=\"icon\" href=\"data:,\">\n");
    html.element("title", page.title());
    html.raw("\n<style>" + style + "</style>\n</head>\n<body>\n");
    html.element("header", this::header);
    html.element("main", this::sections);
    html.element("footer", this::footer);
    html.raw("\n<script type=\"application/json\" id=\"tables\">");
    html.raw(Json.forScriptElement(page.scenarios().stream().map(HtmlPage::tablesOf).toList()));
    html.raw("</script>\n<script>" + script + "</script>\n</body>\n</html>\n");
  }

  /** What the script needs: each table's first state, and its changes step by step. */
  private record Browsable(List<Page.State> tables, List<List<List<Page.Change>>> steps) {}

  private static Browsable tablesOf(Page.Story story) {
    return new Browsable(
        story.tables(),
        story.steps().stream()
            .map(step -> step.tables().stream().map(Page.Diff::changes).toList())
            .toList());
  }

  private void header() {
    html.element("p.brand", "Prebug report");
    html.element("h1", page.title());
    List<Page.Step> steps =
        page.scenarios().stream().flatMap(story -> story.steps().stream()).toList();
    long passed = steps.stream().filter(step -> step.status().equals("passed")).count();
    int findings = page.findings().size();
    int gaps = page.notSimulated().size() + page.assumptions().size();
    html.element(
        "nav",
        () -> {
          tile(
              "findings",
              findings == 0 ? "" : "failed",
              Html.number(findings),
              findings == 1 ? "finding" : "findings");
          int observations = page.observations().size();
          tile(
              "observations",
              "",
              Html.number(observations),
              observations == 1 ? "observation" : "observations");
          if (!steps.isEmpty()) {
            tile(
                "scenarios",
                passed == steps.size() ? "passed" : "failed",
                passed + " of " + steps.size(),
                "steps passed");
          }
          if (!page.scripts().isEmpty()) {
            tile(
                "scripts",
                "",
                Html.number(page.scripts().size()),
                page.scripts().size() == 1 ? "script ran" : "scripts ran");
          }
          tile("not-simulated", "", Html.number(gaps), "not simulated or assumed");
        });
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
    if (!page.scripts().isEmpty()) {
      section(
          "scripts",
          "Scripts",
          "The SHA-256 of each script as it ran, to compare with what was delivered.",
          this::scripts);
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
      new StoryHtml(html, i, page.scenarios().get(i)).writeLinkToFailure();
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

  private void observation(Page.Observed seen) {
    html.element(
        "p.line",
        () -> {
          html.element("span.badge.wrong-state", seen.kind());
          html.element("strong", seen.subject());
          html.optional("code.origin", seen.origin());
          html.element("span.aside", Html.count(seen.count(), "case"));
        });
    html.optional("p.prose", seen.example());
  }

  private void scenarios() {
    for (int i = 0; i < page.scenarios().size(); i++) {
      new StoryHtml(html, i, page.scenarios().get(i)).write();
    }
  }

  private void scripts() {
    html.element(
        "ul.card.rows",
        () -> page.scripts().forEach(script -> html.element("li", () -> script(script))));
  }

  private void script(Page.Script script) {
    html.element(
        "p.line",
        () -> {
          html.element("strong", script.name());
          if (page.scripts().stream().filter(other -> other.name().equals(script.name())).count()
              > 1) {
            html.element("span.badge.wrong-state", "ran in several versions");
          }
          html.element("code.aside", script.sha256());
        });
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
    html.text(Mask.HIDDEN + " stands for a secret");
    html.text(
        page.hiddenColumns().isEmpty()
            ? "."
            : ", or for a value of " + String.join(", ", page.hiddenColumns()) + ".");
  }

  private static String resource(String name) {
    try (InputStream in = Objects.requireNonNull(HtmlPage.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String hash(String content) {
    try {
      return "sha256-"
          + Base64.getEncoder()
              .encodeToString(MessageDigest.getInstance("SHA-256").digest(content.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
