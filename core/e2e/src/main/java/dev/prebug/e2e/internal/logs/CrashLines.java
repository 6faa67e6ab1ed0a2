package dev.prebug.e2e.internal.logs;

import java.util.regex.Pattern;

/** The lines with which runtimes report a crash or print a stack trace, with no level word. */
final class CrashLines {
  private static final int SEARCHED = 2000;

  // The time and the names that a standard logger, a server or syslog puts before a message.
  private static final String HEADER =
      "(?:\\d[\\d:/.,TZ+-]{5,40}+ |\\[[^]]{1,80}+]:? |\\w{3} [ \\d]\\d [\\d:]{8} \\S++ \\S++ ){0,4}+";

  private static final Pattern CRASH =
      Pattern.compile(
          HEADER
              + anyOf(
                  // JVM, .NET, Python, klog
                  "Exception in thread |Terminating due to java\\.|# (?:A fatal error has|There is insufficient memory)",
                  "Unhandled [Ee]xception|Stack overflow\\.|Process terminated\\.|Exception ignored in",
                  "\\S*python[\\d.]*+: (?:can't open file|No module named|Error while finding)",
                  "[EF]\\d{4} \\d\\d:\\d\\d:\\d\\d",
                  // Go, Rust
                  "http2?: panic serving|WARNING: DATA RACE|(?:\\S++ ){0,4}?panic recovered|SIG(?:SEGV|ABRT|BUS|ILL): ",
                  "thread '[^']*+' (?:\\(\\d++\\) )?(?:panicked at|has overflowed)|memory allocation of \\d++ bytes failed",
                  // C and C++, and what a shell says of its child
                  "terminate called|libc\\+\\+abi: terminating|==\\d++==ERROR|\\*\\*\\* [\\w ]{1,30} detected|double free or",
                  "\\S++ \\S++ .{0,300}Assertion [`'].{0,300} failed",
                  "(?:\\S+: (?:line )?\\d++: ++\\d++ )?(?:Segmentation fault|Bus error|Illegal instruction|Floating point exception|Killed)(?:$| \\(core|  )",
                  "\\S+: (?:(?:line )?\\d++: )?\\S+: (?:command )?not found$|exec \\S+: (?:exec format|no such file)",
                  "\\S+: (?:line )?\\d++: (?:\\S+: (?:unbound variable|parameter not set|Permission denied)|[Ss]yntax error)",
                  // Ruby, PHP, Perl, Lua
                  "\\S+:\\d++:in [`'].{0,300}?': .{0,1000} \\([A-Z][\\w:]*+\\)$|#<Thread:.{0,300} terminated with exception",
                  "(?:PHP )?(?:Fatal|Parse) error: ",
                  "(?:Died|Illegal division|Undefined subroutine|Can't (?:locate|call|use)|Not an? \\w++ reference|BEGIN failed)\\b.{0,1500} at \\S++ line \\d",
                  // Erlang and Elixir, Redis, Apache
                  "AH\\d{5}: (?:\\S++ )?(?:Configuration|Syntax) error",
                  "=(?:ERROR|CRASH) REPORT=|\\*\\* \\((?:[\\w.]+Error|EXIT|exit)\\b|=== \\w++ BUG REPORT START"));

  private static final Pattern TRACE_START =
      Pattern.compile(
          HEADER
              + anyOf(
                  "(?:Uncaught )?[\\w.$]{1,300}(?:Exception|Error)(?::|$| \\[)|Error:",
                  "[\\w:]{1,300}Error \\(",
                  "(?:  \\+ Exception Group )?Traceback \\(most recent call last\\)",
                  "goroutine \\d++ \\[running]|stack traceback:|(?:ORA|TNS|PLS)-\\d{5}\\b"));

  private static final Pattern CRASH_END =
      Pattern.compile("Node\\.js v\\d++\\.\\d++\\.\\d++$|<--- Last few GCs|Aborted(?:$| \\(core)");

  private static final Pattern TRACE_PART =
      Pattern.compile("Caused by:|Suppressed:|\\.\\.\\. \\d|at \\S+\\(");

  private static final Pattern FRAME =
      Pattern.compile(
          "\\s++(?:at (?:[^\\s(]++\\(|.{0,300}\\.[cm]?[jt]s:\\d|.{0,300}node:\\S+:\\d)|.{1,300} called at \\S++ line \\d|from \\S+:\\d++:in )");

  private static final Pattern NODE_WARNING =
      Pattern.compile("\\(node:\\d++\\) (?:\\[\\w++] )?(?!Unhandled)\\w*Warning: ");

  private static final Pattern WARNING_WITHOUT_TRACE =
      Pattern.compile(
          HEADER
              + anyOf(
                  "npm (?i:warn) |(?:PHP )?Warning: .{0,500} on line \\d|SLF4J|.{1,60} VM warning: ",
                  "WARNING: (?:All illegal access|Dynamic loading of agents|Restricted methods)"));

  private static final Pattern PERL_PLACE =
      Pattern.compile(" at \\S++ line \\d++(?:, <[^>]*+> \\w++ \\d++)?\\.$");

  // Perl's own warnings may quote a name such as $error, and a script that goes on says so.
  private static final Pattern PERL_FAILURE =
      Pattern.compile(
          "(?i)(?!Use of |Subroutine |.*(?:retry|ignor|skip))"
              + ".*(?<![\\w$@%:\"])(?:fail|error|could ?n.t|can.?n?.t\\b|unable|invalid|no such|not found|denied|refused)");

  private static final Pattern FAILURE_WORD =
      Pattern.compile(
          "(?i)exception|fail|error|could ?n.t|can.?n?.t\\b|unable|ignor|retry|caught|invalid|refus|time.?out");

  private CrashLines() {}

  /** The level of a line that stands alone: that of its level word, or else of what it reports. */
  static LogLevel levelOf(String line) {
    LogLevel level = LevelWords.levelOf(line);
    return level == LogLevel.NONE && (isCrash(line) || startsTrace(line) || isPerlFailure(line))
        ? LogLevel.ERROR
        : level;
  }

  /** Whether the line reports a crash, whatever came before it. */
  static boolean isCrash(String line) {
    return starts(CRASH, line);
  }

  /** Whether the line ends a runtime's report of a crash, of which it may be the only sign. */
  static boolean endsCrash(String line) {
    return starts(CRASH_END, line);
  }

  /** Whether the line starts a stack trace, which may belong to the entry before it. */
  static boolean startsTrace(String line) {
    return starts(TRACE_START, line);
  }

  static boolean startsPythonTrace(String line) {
    return line.startsWith("Traceback (");
  }

  /** Whether the line leads on to another exception of the same trace. */
  static boolean startsCause(String line) {
    String words = line.strip();
    return words.endsWith(":") || words.startsWith("Caused by:") || words.startsWith("Suppressed:");
  }

  /** Perl's die and warn print alike, so only the words tell that it is a failure. */
  static boolean isPerlFailure(String line) {
    return line.endsWith(".")
        && line.length() < SEARCHED
        && PERL_PLACE.matcher(line).find()
        && starts(PERL_FAILURE, line);
  }

  /** Whether the entry is a warning of a tool or runtime that never adds a trace to one. */
  static boolean isWarningWithoutTrace(CharSequence entry) {
    return starts(WARNING_WITHOUT_TRACE, entry);
  }

  static boolean continuesTrace(String line) {
    return starts(TRACE_PART, line);
  }

  static boolean isFrame(String line) {
    return starts(FRAME, line);
  }

  /** Whether the entry is one of Node's warnings, which may come with frames. */
  static boolean isTracedWarning(CharSequence entry) {
    return NODE_WARNING.matcher(entry).lookingAt();
  }

  /** Whether a message speaks of a failure, so that a trace after it is likely to be its own. */
  static boolean speaksOfFailure(String message) {
    return FAILURE_WORD.matcher(message).find();
  }

  private static boolean starts(Pattern pattern, CharSequence line) {
    return pattern.matcher(line).region(0, Math.min(line.length(), SEARCHED)).lookingAt();
  }

  private static String anyOf(String... alternatives) {
    return "(?:" + String.join("|", alternatives) + ")";
  }
}
