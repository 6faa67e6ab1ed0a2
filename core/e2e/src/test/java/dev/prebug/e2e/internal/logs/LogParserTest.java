package dev.prebug.e2e.internal.logs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prebug.e2e.logs.LogRules;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LogParserTest {
  private static List<LogEntry> parse(String text) {
    var entries = new ArrayList<LogEntry>();
    var parser = new LogParser("api", entries::add);
    text.lines().forEach(parser);
    parser.flush();
    return entries;
  }

  static List<String> errors(String text) {
    return parse(text).stream()
        .filter(entry -> entry.level() == LogLevel.ERROR)
        .map(LogEntry::text)
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2026-03-02T08:00:00.123+01:00 ERROR 1 --- [main] c.e.Api : boom",
        "08:00:00.123 [main] \u001b[1;31mERROR\u001b[0;39m c.e.Api - boom",
        "2026-03-02 08:00:00,123 [log-writer] ERROR boom",
        "2026-03-02 08:00:00,123 [INFO-poller-1] ERROR boom",
        "2026-03-02 08:00:00,123 [trace=4f] [debug-1] ERROR boom",
        "2026-03-02 08:00:00 - app - CRITICAL - boom",
        "2026-03-02 08:00:00.123 UTC [77] ERROR:  relation \"x\" does not exist",
        "2026/03/02 08:00:00 [error] 7#7: connect() failed",
        "[Mon Mar 02 08:00:00 2026] [core:error] boom",
        "[08:00:00 ERR] boom",
        "[2026-03-02 08:00:00] production.ERROR: boom",
        "2026-03-02 08:00:00.1234|Error|Api|boom",
        "time=2026-03-02T08:00:00Z level=error msg=boom",
        "E0302 08:00:00.123456 1 main.go:7] boom",
        "ORA-00060: deadlock detected while waiting for resource",
        "2026-03-02 08:00:00 ORA-00060: deadlock detected",
        "DEBUG 12 entries\njava.lang.NullPointerException\n\tat a.B.c(B.java:1)",
        "DEBUG 12 entries\nshop.OutOfStock: kettle\n\tat a.B.c(B.java:1)",
        "trace  | ERROR boom",
        "debug  | 2026-03-02 08:00:00 ERROR boom",
        "error  | boom",
        "2026-03-02 08:00:00 [debug] ERROR boom",
        "[info] 08:00:00.123 [main] ERROR boom",
        "2026-03-02 08:00:00 user=INFO ERROR boom",
        "\"2026-03-02\",\"ERROR\",\"boom\"",
        "2026-03-02 08:00:00,ERROR,boom",
        "Saving ended with ERROR: boom",
        "Error connecting to the database",
        "{\"t\":{},\"s\":\"E\",\"c\":\"STORAGE\",\"msg\":\"boom\"}",
        "fail: Microsoft.AspNetCore.Server[13]",
        "SEVERE: boom",
        "\ufeffERROR boom",
        "ERROR | boom",
        "panic: runtime error",
        "TypeError: x is not a function",
        "Exception in thread \"main\" java.lang.Error",
        "api-1  | 2026-03-02T08:00:00.123456789Z {\"level\":\"ERROR\",\"message\":\"boom\"}",
        "{\"log\":{\"level\":\"error\"},\"message\":\"boom\"}",
        "{\"log.level\":\"ERROR\",\"message\":\"boom\"}",
        "{\"@l\":\"Fatal\",\"@mt\":\"boom\"}",
        "{\"LogLevel\":\"Critical\",\"Message\":\"boom\"}",
        "{\"level\":50,\"msg\":\"boom\"}",
        "{\"LEVEL\":\"Error\",\"text\":\"boom\"}",
        "{\"status\":\"error\",\"message\":\"boom\"}",
        "  {\"severity\":\"error\",\"message\":\"boom\"}",
        "{\"log\":\"ERROR boom\\n\",\"stream\":\"stderr\"}",
        "2026-03-02T08:00:00.123Z [api] error: boom",
        "Mar  2 08:00:00 host api[7]: error: boom",
        "[2026-03-02 08:00:00,123: ERROR/MainProcess] boom",
        "2026-03-02 08:00:00,123 - log - ERROR - boom",
        "\u001b[?25hERROR boom",
        "log  | {\"level\":50,\"msg\":\"boom\"}",
        "api.1.x7k@node-2    | {\"level\":50,\"msg\":\"boom\"}",
        "[pod/api-7d9/api] {\"level\":50,\"msg\":\"boom\"}",
        "{} ERROR boom",
        "{\"level\":40,\"levelname\":\"ERROR\",\"message\":\"boom\"}",
        "{\"text\":\"boom\",\"record\":{\"level\":{\"name\":\"ERROR\",\"no\":40}}}",
        "feign.FeignException$NotFound: boom\n\tat a.B.c(B.java:1)",
        "2026-03-02T08:00:00: TypeError: boom\n    at /app/index.js:7:3",
        "WARN once\njava.io.IOException\n\tat a.B.c(B.java:1)\njava.lang.NullPointerException",
        "{\"level\":\"error\",\"msg\":\"cut off"
      })
  void findsTheError(String line) {
    assertThat(errors("INFO before\n" + line + "\nINFO after")).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2026-03-02 08:00:00 INFO finished with no ERROR",
        "2026-03-02 08:00:00 [error-reporter] INFO sent",
        "127.0.0.1 - - \"GET /ERROR/page HTTP/1.1\" 200",
        "Started with 0 errors and on error resume",
        "-XX:ErrorFile=x ERROR_PAGE=/oops",
        "level=info error=none",
        "GET /cases?status=ERROR 200",
        "select * from job where state='ERROR'",
        "select * from job where state = ERROR",
        "alert  | Listening on 9093",
        "Alert sent to 3 people",
        "Log level: ERROR",
        "LOG_LEVEL=ERROR",
        "Job 7: PENDING -> ERROR",
        "[info] Compiled the ERROR page",
        "{\"id\":7,\"status\":\"ERROR\"}",
        "DEBUG lookup failed\njava.io.IOException: once\n\tat a.B.c(B.java:1)",
        "WARN retrying\njava.sql.SQLException: ORA-20001: busy\nORA-06512: at line 1\n\tat a.B.c(B.java:1)",
        "2026-03-02 08:00:00 UTC [77] LOG:  checkpoint after ERROR",
        "{\"level\":\"INFO\",\"message\":\"ERROR is a word\"}",
        "{\"level\":30,\"msg\":\"fine\"}",
        "{\"@t\":\"2026-03-02T08:00:00Z\",\"@mt\":\"Alert sent, at Serilog's default level\"}",
        "INFO the answer:\n{\n  \"status\" : \"error\"\n}",
        "Listening\n    at port 8080",
        "WARN retrying\nfeign.FeignException$NotFound: once\n\tat a.B.c(B.java:1)",
        "WARN retrying\njava.io.IOException: once\n\tat a.B.c(B.java:1)"
      })
  void findsNoError(String text) {
    assertThat(errors(text)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "WARN retrying\nUncaught TypeError: x is null\n    at f (/app/a.js:1:2)",
        "WARN retrying\njava.io.IOException\n\tat a.B.c(B.java:1)\nListening\njava.lang.NullPointerException",
        "WARN retrying\nTraceback (most recent call last):\n  File \"a.py\", line 2, in get\nOSError: reset\n"
            + "Traceback (most recent call last):\n  File \"a.py\", line 9, in <module>\nKeyError: 'x'",
        "WARN retrying\nTraceback (most recent call last):\n"
            + "  File \"<frozen runpy>\", line 198, in _run_module_as_main\nKeyError: 'x'",
        "npm WARN config production Use `--omit=dev` instead.\nTypeError: boom\n    at /app/a.js:7:3",
        "OpenJDK 64-Bit Server VM warning: Sharing is only supported for boot loader classes\n"
            + "java.lang.NullPointerException\n\tat a.B.c(B.java:1)",
        "WARN slow\ncannot open: No such file or directory at -e line 1.",
        "WARN slow\nLogin failed at app.pl line 4, <STDIN> line 2.",
        " state | n \n-------+---\n OK    | 0\n ERROR could not save",
        "  Shop\n----------------\n ERROR boom",
        "+-------------+\n| ERROR: boom |\n+-------------+"
      })
  void findsAnErrorThatWhatCameBeforeDoesNotExplain(String text) {
    assertThat(errors(text)).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        """
        WARN retrying
        Traceback (most recent call last):
          File "a.py", line 2, in get
        OSError: reset

        During handling of the above exception, another exception occurred:

        Traceback (most recent call last):
          File "a.py", line 4, in get
        KeyError: 'x'
        """,
        "WARN retrying\njava.io.IOException\n\tat a.B.c(B.java:1)\nCaused by: a.SqlException: no\n"
            + "ORA-06512: at line 1\n\tat a.B.d(B.java:2)",
        "Use of uninitialized value $error in string at app.pl line 1.",
        "\"my\" variable $failed masks earlier declaration in same scope at app.pl line 2.",
        "cannot connect, retrying at app.pl line 3.",
        "WARN cannot connect at app.pl line 3.",
        "DROP TABLE\n state | n \n-------+---\n ERROR | 0\n FATAL | 2\n(2 rows)",
        " error | n \n-------+---\n ERROR | 0\n(1 row)",
        " state \n-------\n ERROR\n(1 row)",
        "+-------+---+\n| state | n |\n+-------+---+\n| ERROR | 0 |\n+-------+---+"
      })
  void findsNoErrorInWarningsOrInTheRowsOfAResult(String text) {
    assertThat(errors(text)).isEmpty();
  }

  @Test
  void keepsTracesApartWhenContainersInterleave() {
    List<LogEntry> entries =
        parse(
            "api-1  | ERROR boom\nweb-1  | INFO fine\napi-1  | java.io.IOException: x\napi-1  | \tat a.B.c(B.java:1)");

    assertThat(entries)
        .extracting(entry -> entry.source() + ": " + entry.text())
        .containsExactly(
            "api-1: ERROR boom\njava.io.IOException: x\n\tat a.B.c(B.java:1)", "web-1: INFO fine");
  }

  @Test
  void aTracePrintedPastTheLoggerIsAnError() {
    String java = "java.lang.NullPointerException\n\tat a.B.c(B.java:1)";
    String python = "Traceback (most recent call last):\n  File \"a.py\", line 1\nValueError: x";

    assertThat(errors("INFO a\n" + java + "\nINFO b\n" + python)).containsExactly(java, python);
  }

  @Test
  void readsJsonThatIsSpreadOverLines() {
    String entry =
        """
        {
          "instant" : {
            "epochSecond" : 1772438401
          },
          "level" : "%s",
          "message" : "%s"
        }
        """;

    assertThat(
            errors(
                "WARN plain\n"
                    + entry.formatted("ERROR", "boom")
                    + entry.formatted("INFO", "no ERROR")
                    + entry.formatted("FATAL", "bang")))
        .containsExactly(
            "boom instant.epochSecond=1772438401", "bang instant.epochSecond=1772438401");
  }

  @Test
  void aBodyThatAnErrorQuotesStaysWithIt() {
    String error = "ERROR refused:\n{\n  \"code\" : 7\n}\n\tat a.B.c(B.java:1)";

    assertThat(errors(error)).containsExactly(error);
  }

  @Test
  void unfoldsTheTraceInAJsonLine() {
    assertThat(
            errors(
                "{\"level\":\"error\",\"msg\":\"boom\",\"err\":{\"stack\":\"Error: x\\n at f\"},\"order\":7}"))
        .containsExactly("boom order=7\nError: x\n at f");
  }

  @ParameterizedTest
  @CsvSource({
    "2026-03-02T09:00:01+01:00 INFO, 2026-03-02T08:00:01Z",
    "'2026-03-02 08:00:01,5 INFO', 2026-03-02T08:00:01.500Z",
    "1772438401000, 2026-03-02T08:00:01Z",
    "1999-01-01T00:00:00Z is implausible, 2026-03-02T08:00:09Z",
    "2026-13-45 99:00:00, 2026-03-02T08:00:09Z"
  })
  void trustsOnlyAPlausibleTime(String stamp, Instant expected) {
    var entry =
        new LogEntry("api", LogLevel.INFO, "", stamp, Instant.parse("2026-03-02T08:00:09Z"));

    assertThat(entry.time(Instant.parse("2026-03-02T08:00:00Z"))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "PSQLException: ERROR: deadlock detected, race",
    "ObjectOptimisticLockingFailureException, race",
    "PSQLException: Connection to db:5432 refused, connection",
    "connect ECONNREFUSED, connection",
    "ORA-00942: table or view does not exist, SQL",
    "NullPointerException in a trace, other"
  })
  void categorises(String entry, String category) {
    assertThat(LogRules.builder().build().categoryOf(entry)).isEqualTo(category);
  }
}
