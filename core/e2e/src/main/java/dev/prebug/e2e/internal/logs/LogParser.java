package dev.prebug.e2e.internal.logs;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Joins the lines of one source into entries, so that a stack trace stays with its message. */
public final class LogParser implements Consumer<String> {
  private static final int LONGEST_ENTRY = 256 * 1024;
  private static final int LONGEST_MESSAGE = 500;
  private static final int MOST_CONTAINERS = 100;
  private static final Pattern DOCKER_TIME =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\dT[\\d:]{8}\\.\\d{9}Z ");
  private static final Pattern STARTS_WITH_TIME =
      Pattern.compile(
          "\\s*+\\[?(?:\\d{4}[-/]\\d\\d|\\d\\d:\\d\\d:\\d\\d|\\w{3} [ \\d]?\\d[ ,]|\\d\\d[-/.]\\w{2,3}[-/.]\\d)");
  private static final Pattern PADDED_LEVEL =
      Pattern.compile(" {1,4}\\[?(?:ERROR|FATAL|SEVERE|WARN|INFO|DEBUG)\\b");

  private final String source;
  private final Consumer<LogEntry> entries;
  private final Map<String, OpenEntry> drafts = new LinkedHashMap<>();

  private static final class OpenEntry {
    final String stamp;
    final Instant readAt = Instant.now();
    final StringBuilder text;
    LogLevel level;
    long linesLeftOut;
    String lastLine;
    boolean traceIsOver;
    boolean hasPythonTrace;
    Predicate<String> isTableRow;

    OpenEntry(LogLevel level, String firstLine, String stamp) {
      this.level = level;
      this.stamp = stamp;
      this.text = new StringBuilder(firstLine);
      lastLine = firstLine;
      isTableRow = ResultTables.rowsAfter("", firstLine).orElse(line -> false);
      hasPythonTrace = CrashLines.startsPythonTrace(firstLine);
    }

    /** Whether a stack trace or other lines with no level that follow are part of this entry. */
    boolean takesMoreLines() {
      return switch (level) {
        case ERROR -> true;
        case WARN -> !CrashLines.isWarningWithoutTrace(text);
        case DEBUG -> announcesFailure();
        case INFO, NONE -> false;
      };
    }

    private boolean announcesFailure() {
      return CrashLines.speaksOfFailure(
          text.substring(0, Math.min(text.length(), LONGEST_MESSAGE)));
    }

    /** Whether a trace that starts with this line is the entry's own. It has only one. */
    boolean ownsTrace(String line) {
      boolean isSecondTraceback =
          hasPythonTrace && CrashLines.startsPythonTrace(line) && !CrashLines.startsCause(lastLine);
      return takesMoreLines() && !traceIsOver && !isSecondTraceback;
    }

    // A traceback starts where it was caught, so one that nothing caught starts in the module.
    private boolean isUncaughtInPython(String frame) {
      return CrashLines.startsPythonTrace(lastLine)
          && (frame.endsWith(", in _run_module_as_main")
              || (frame.endsWith(", in <module>") && !announcesFailure()));
    }

    /** Takes the line if it is part of a query's result, whose cells are data. */
    boolean takesAsTable(String line) {
      if (!isTableRow.test(line)) {
        Optional<Predicate<String>> rows = ResultTables.rowsAfter(lastLine, line);
        isTableRow = rows.orElse(any -> false);
        if (rows.isEmpty()) {
          return false;
        }
        if (line.charAt(0) == '-' && lastLine.charAt(0) == ' ' && lastLine.contentEquals(text)) {
          // What was taken for a level is the name of the first column.
          level = LogLevel.NONE;
        }
      }
      add(line);
      return true;
    }

    boolean isJson() {
      return text.charAt(0) == '{' && text.length() > 1 && text.charAt(1) == '\n';
    }

    void add(String line) {
      boolean isFrame = CrashLines.isFrame(line);
      traceIsOver = isFrame || (traceIsOver && !CrashLines.startsCause(line));
      // Frames show a stack trace, whatever the exception is called and whatever precedes it.
      if (isFrame
          && level == LogLevel.NONE
          && !Character.isWhitespace(text.charAt(0))
          && !CrashLines.isTracedWarning(text)) {
        level = LogLevel.ERROR;
      }
      if (level == LogLevel.WARN && isUncaughtInPython(line)) {
        level = LogLevel.ERROR;
      }
      hasPythonTrace |= CrashLines.startsPythonTrace(line);
      lastLine = line;
      // "Caused by:" lines name the root of a failure, so they have a higher limit.
      int room = line.startsWith("Caused by:") ? 2 * LONGEST_ENTRY : LONGEST_ENTRY;
      if (text.length() < room) {
        text.append('\n').append(line);
      } else {
        linesLeftOut++;
      }
    }
  }

  /** A parser that hands the entries of the named source to a consumer. */
  public LogParser(String source, Consumer<LogEntry> entries) {
    this.source = source;
    this.entries = entries;
  }

  @Override
  public void accept(String raw) {
    ContainerLine split = ContainerLine.of(raw);
    Matcher dockerTime = DOCKER_TIME.matcher(split.text());
    if (dockerTime.lookingAt()) {
      accept(split.container(), split.text().substring(dockerTime.end()), dockerTime.group());
    } else {
      accept(split.container(), split.text(), split.text());
    }
  }

  private void accept(String container, String line, String stamp) {
    if (line.isBlank()) {
      return;
    }
    JsonLine json = JsonLine.parse(line).orElse(null);
    // JSON with no level, in the midst of a plain error, is a body that the error quotes.
    if (json == null
        || (isInsideError(container)
            && json.wrappedLine().isEmpty()
            && json.level() == LogLevel.NONE)) {
      acceptPlain(container, line, stamp);
    } else if (json.wrappedLine().isPresent()) {
      accept(container, json.wrappedLine().get(), json.stamp());
    } else {
      emit(container, drafts.remove(container));
      emit(container, draftOf(json, stamp));
    }
  }

  /** Whether an error has begun, of which more lines may be on their way. */
  public boolean isInsideError() {
    return drafts.keySet().stream().anyMatch(this::isInsideError);
  }

  private boolean isInsideError(String container) {
    OpenEntry open = drafts.get(container);
    return open != null && open.level == LogLevel.ERROR;
  }

  /** Hands over the entries that are still open. */
  public void flush() {
    drafts.forEach(this::emit);
    drafts.clear();
  }

  private void acceptPlain(String container, String line, String stamp) {
    OpenEntry open = drafts.get(container);
    if (open != null && open.isJson() && line.stripTrailing().equals("}")) {
      open.add(line);
      drafts.remove(container);
      emit(container, completeJson(open));
      return;
    }
    if (open != null && open.takesAsTable(line)) {
      return;
    }
    LogLevel level = levelIfNewEntry(line, open);
    if (level != null) {
      emit(container, drafts.remove(container));
      if (drafts.size() >= MOST_CONTAINERS) {
        flush();
      }
      drafts.put(container, new OpenEntry(level, line, stamp));
    } else if (open != null) {
      open.add(line);
    }
  }

  private static OpenEntry completeJson(OpenEntry lines) {
    String text = lines.text.toString();
    if (lines.linesLeftOut > 0) {
      lines.level = LevelWords.levelOf(text);
    }
    // With no level of its own, it is a body that the previous entry quotes.
    return JsonLine.parse(text)
        .filter(json -> json.namedLevel() != LogLevel.NONE)
        .map(json -> draftOf(json, lines.stamp))
        .orElse(lines);
  }

  private static OpenEntry draftOf(JsonLine json, String stamp) {
    return new OpenEntry(json.level(), json.text(), json.stamp().isEmpty() ? stamp : json.stamp());
  }

  /** The level of the entry that this line starts, or null if it continues the open one. */
  private static @Nullable LogLevel levelIfNewEntry(String line, @Nullable OpenEntry open) {
    if (STARTS_WITH_TIME.matcher(line).lookingAt() || PADDED_LEVEL.matcher(line).lookingAt()) {
      return CrashLines.levelOf(line);
    }
    boolean takesMoreLines = open != null && open.takesMoreLines();
    boolean insideError = open != null && open.level == LogLevel.ERROR;
    if (CrashLines.startsTrace(line)) {
      // After information or another trace, it bypassed the logger, so it is an unhandled error.
      return open != null && open.ownsTrace(line) && (insideError || !line.startsWith("Uncaught "))
          ? null
          : LogLevel.ERROR;
    }
    if (Character.isWhitespace(line.charAt(0)) || CrashLines.continuesTrace(line)) {
      return open == null ? LevelWords.levelOf(line) : null;
    }
    if (CrashLines.endsCrash(line)) {
      return insideError ? null : LogLevel.ERROR;
    }
    if (CrashLines.isCrash(line)) {
      return LogLevel.ERROR;
    }
    if (line.equals("{") && !insideError) {
      // JSON that is spread over lines, as Log4j's JsonLayout writes it by default.
      return LogLevel.NONE;
    }
    LogLevel level = LevelWords.levelOf(line);
    if (level == LogLevel.NONE && !insideError && CrashLines.isPerlFailure(line)) {
      return LogLevel.ERROR;
    }
    return level == LogLevel.NONE && takesMoreLines ? null : level;
  }

  private void emit(String container, @Nullable OpenEntry draft) {
    if (draft != null) {
      String text =
          draft.text
              + (draft.linesLeftOut == 0 ? "" : "\n[" + draft.linesLeftOut + " lines left out]");
      entries.accept(
          new LogEntry(
              container.isEmpty() ? source : container,
              draft.level,
              text,
              draft.stamp,
              draft.readAt));
    }
  }
}
