package dev.prebug.core.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prebug.core.data.DataTable;
import dev.prebug.core.http.Headers;
import dev.prebug.core.http.Response;
import dev.prebug.core.journal.Entry;
import dev.prebug.core.report.HiddenNames.Kind;
import dev.prebug.core.scenario.Check;
import dev.prebug.core.scenario.ScenarioResult;
import dev.prebug.core.scenario.StepResult;
import dev.prebug.core.scenario.Subject;
import dev.prebug.core.state.Row;
import dev.prebug.core.state.Table;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers every value that a report must not show, from all that it was given. */
final class HiddenValues {
  /**
   * Something shorter is too likely to be equal by chance to say anything about where it stands.
   */
  private static final int TELLING_LENGTH = 6;

  private static final Pattern CREDENTIALS = Pattern.compile("(\\w+) +(\\S+)");
  private static final Pattern NOT_A_VALUE = Pattern.compile("[\\[\\]{}, \"]*");

  /** Azure Functions take their key as {@code code}. A short value is more likely a unit's code. */
  private static final Pattern KEY_IN_ADDRESS =
      Pattern.compile("(?i)[?&](?:code|key)=([\\w%+/=~.-]{20,}+)");

  private final HiddenNames names;
  private final Set<String> values = new HashSet<>();
  private final Set<String> secrets = new HashSet<>();
  private final Set<String> secretHeaders = new HashSet<>();
  private final Set<String> texts = new HashSet<>();

  private HiddenValues(HiddenNames names) {
    this.names = names;
  }

  static Mask maskFor(Contents contents) {
    HiddenValues hidden = new HiddenValues(new HiddenNames(contents.hiddenColumns));
    contents.datasets.forEach(data -> data.tables().forEach(hidden::addDataTable));
    contents.tables.forEach(hidden::addTable);
    contents.scenarios.forEach(hidden::addScenario);
    contents.findings.forEach(hidden::addFinding);
    contents.journals.forEach(journal -> journal.entries().forEach(hidden::addEntry));
    hidden.texts.forEach(hidden::addText);
    hidden.names.requireAllSeen();
    Set<String> certain = new HashSet<>(hidden.values);
    certain.addAll(hidden.secrets);
    return new Mask(
        hidden.names,
        new ValueFinder(certain),
        new ValueFinder(hidden.underTheSameNames()),
        hidden.values.stream().anyMatch(Mask::isAddress));
  }

  /**
   * If a hidden value travels as {@code address}, so may one that the consumer failed to store.
   * That failure is just what a report is likely to be about.
   */
  private Set<String> underTheSameNames() {
    Set<String> carriers = new HashSet<>();
    Set<String> likely = new HashSet<>();
    if (names.hidesColumns()) {
      for (String text : texts) {
        NamedValues.forEach(
            text,
            (path, value) -> {
              if (value.length() >= TELLING_LENGTH && values.contains(value)) {
                carriers.add(names.keyOf(path));
              }
            });
      }
    }
    if (!carriers.isEmpty()) {
      for (String text : texts) {
        NamedValues.forEach(
            text,
            (path, value) -> {
              if (value.length() >= TELLING_LENGTH
                  && !values.contains(value)
                  && carriers.contains(names.keyOf(path))) {
                likely.add(value);
              }
            });
      }
    }
    return likely;
  }

  private void add(String name, @Nullable String value) {
    Kind kind = names.kind(name);
    if (value == null || kind == Kind.SHOWN || NOT_A_VALUE.matcher(value).matches()) {
      return;
    }
    if (kind == Kind.SECRET) {
      addSecret(value);
    } else if (values.add(value)) {
      NamedValues.inJson(value, (path, inner) -> values.add(inner));
    }
  }

  private void addText(String text) {
    NamedValues.forEach(text, this::add);
    if (text.indexOf('=') >= 0) {
      KEY_IN_ADDRESS.matcher(text).results().forEach(key -> addSecret(key.group(1)));
    }
  }

  private void addSecret(String value) {
    if (value.length() >= TELLING_LENGTH) {
      secrets.add(value);
    }
  }

  private void addDataTable(DataTable table) {
    for (String column : table.columns()) {
      if (names.kind(column) != Kind.SHOWN) {
        table.values(column).forEach(value -> add(column, value));
      }
    }
  }

  private void addTable(Table table) {
    table.columns().forEach(column -> names.kind(column.name()));
    table.rows().forEach(this::addRow);
  }

  private void addRow(@Nullable Row row) {
    if (row != null) {
      row.values().forEach(this::addCell);
      addSetting(row.values());
    }
  }

  /** In a table of settings it is the row, not the column, that says what a value is. */
  private void addSetting(Map<String, String> cells) {
    String value = cells.get("value");
    if (value != null
        && (names.isSecretSetting(cells.getOrDefault("name", ""))
            || cells.getOrDefault("type", "").startsWith("password"))) {
      addSecret(value);
    }
  }

  private void addCell(String column, String value) {
    add(column, value);
    if (value.startsWith("{") || value.startsWith("[")) {
      texts.add(value);
    }
  }

  private void addScenario(ScenarioResult result) {
    result.initialTables().forEach(this::addTable);
    for (StepResult step : result.steps()) {
      step.tables().forEach(table -> table.columns().forEach(column -> names.kind(column.name())));
      Stream.concat(step.changes().stream(), step.rewrites().stream())
          .forEach(
              write -> {
                addRow(write.before());
                addRow(write.after());
              });
      Subject subject = step.subject();
      if (subject != null) {
        add(subject.column(), subject.value());
      }
      for (Check check : step.checks()) {
        add(check.subject().column(), check.subject().value());
        add(check.column(), check.expected());
        add(check.column(), check.actual());
      }
      texts.addAll(step.problems());
    }
  }

  private void addFinding(Finding finding) {
    finding.mentionedRows().forEach(this::addRow);
    for (Finding.Difference cell : finding.differences()) {
      add(cell.column(), cell.expected());
      add(cell.column(), cell.actual());
    }
    finding.log().forEach(this::addEntry);
    texts.addAll(finding.history());
    texts.addAll(List.of(finding.example(), finding.replay()));
  }

  private void addEntry(Entry entry) {
    if (entry instanceof Entry.Message message) {
      texts.add(message.body());
      message.properties().forEach(this::add);
    } else if (entry instanceof Entry.Exchange exchange) {
      texts.add(exchange.request().uri().toString());
      texts.add(exchange.request().body());
      addHeaders(exchange.request().headers());
      Response response = exchange.response();
      if (response != null) {
        texts.add(response.body());
        addHeaders(response.headers());
      }
    } else if (entry instanceof Entry.Log log) {
      texts.add(log.text());
    } else if (entry instanceof Entry.Note note) {
      texts.add(note.text());
    }
  }

  private void addHeaders(Headers headers) {
    for (Headers.Header header : headers.all()) {
      add(header.name(), header.value());
      if (names.headerKind(header.name()) == Kind.SECRET && secretHeaders.add(header.value())) {
        texts.add(header.value());
        addSecret(header.value());
        addCredentials(header.value());
      }
    }
  }

  /** A script may log the token without its scheme, or the password before it is encoded. */
  private void addCredentials(String header) {
    Matcher credentials = CREDENTIALS.matcher(header);
    if (!credentials.matches()) {
      return;
    }
    String token = credentials.group(2);
    addSecret(token);
    if (credentials.group(1).equalsIgnoreCase("Basic")
        && token.matches("[A-Za-z0-9+/]+=?=?")
        && token.length() % 4 == 0) {
      String login = new String(Base64.getDecoder().decode(token), UTF_8);
      addSecret(login.substring(login.indexOf(':') + 1));
    }
  }
}
