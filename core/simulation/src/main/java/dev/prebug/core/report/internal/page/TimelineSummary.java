package dev.prebug.core.report.internal.page;

import dev.prebug.core.http.Headers;
import dev.prebug.core.http.Request;
import dev.prebug.core.http.Response;
import dev.prebug.core.journal.Entry;
import dev.prebug.core.report.internal.mask.ReportMask;
import dev.prebug.support.Wording;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Folds a journal for a reader. A month of empty polls becomes one line, and a loop that logs for
 * every person leaves room for everything else.
 */
public final class TimelineSummary {
  private static final int PER_SOURCE = 12;
  private static final int PER_SOURCE_ABOUT_SUBJECT = 25;
  private static final int IN_ALL = 300;
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ssXXX", Locale.ROOT);

  private final ReportMask mask;
  private final ZoneId zone;

  /** What an entry says, without its time and headers. Entries that say the same are folded. */
  private record Gist(
      String kind, String label, String text, String origin, String sent, String received) {
    boolean mentions(String subject) {
      return !subject.isEmpty()
          && Stream.of(text, sent, received).anyMatch(part -> part.contains(subject));
    }
  }

  private static final class Repeats {
    final Entry first;
    Instant last;
    int times;

    Repeats(Entry first) {
      this.first = first;
      last = first.time();
    }
  }

  public TimelineSummary(ReportMask mask, ZoneId zone) {
    this.mask = mask;
    this.zone = zone;
  }

  String time(Instant time) {
    return TIME.format(time.atZone(zone));
  }

  /**
   * Returns the entries worth showing.
   *
   * @param subject an id whose entries are kept before others, or the empty string
   * @param stepNote the note that marks the step's own action
   */
  public ReportPage.FoldedTimeline of(List<Entry> entries, String subject, String stepNote) {
    Map<Gist, Repeats> folded = new LinkedHashMap<>();
    for (Entry entry : entries) {
      Repeats repeats = folded.computeIfAbsent(gist(entry, stepNote), gist -> new Repeats(entry));
      repeats.times++;
      repeats.last = entry.time();
    }
    Map<List<Object>, Integer> perSource = new HashMap<>();
    List<ReportPage.TimelineEvent> events = new ArrayList<>();
    folded.forEach(
        (gist, repeats) -> {
          boolean aboutSubject = gist.mentions(subject);
          int seen =
              perSource.merge(
                  List.of(gist.kind(), gist.label(), gist.origin(), aboutSubject), 1, Integer::sum);
          boolean hasRoom =
              events.size() < IN_ALL
                  && seen <= (aboutSubject ? PER_SOURCE_ABOUT_SUBJECT : PER_SOURCE);
          if (hasRoom || (seen == 1 && events.size() < 2 * IN_ALL) || gist.kind().equals("step")) {
            events.add(event(gist, repeats));
          }
        });
    return new ReportPage.FoldedTimeline(
        events, entries.size() - events.stream().mapToInt(ReportPage.TimelineEvent::times).sum());
  }

  private static Gist gist(Entry entry, String stepNote) {
    if (entry instanceof Entry.Message message) {
      String event = Wording.words(message.event());
      String text = (message.label().isEmpty() ? "" : message.label() + " on ") + message.entity();
      return new Gist("message", event, text, "", message.id(), message.body());
    }
    if (entry instanceof Entry.Exchange exchange) {
      Request request = exchange.request();
      Response response = exchange.response();
      return new Gist(
          "request",
          response == null ? "no answer" : String.valueOf(response.status()),
          request.method() + " " + request.uri(),
          Objects.toString(exchange.origin(), ""),
          request.body(),
          response == null ? "" : response.body());
    }
    if (entry instanceof Entry.Log log) {
      return new Gist(
          "log",
          Wording.words(log.level()),
          log.text(),
          Objects.toString(log.origin(), ""),
          "",
          "");
    }
    String text = ((Entry.Note) entry).text();
    return new Gist(text.equals(stepNote) ? "step" : "note", "", text, "", "", "");
  }

  private ReportPage.TimelineEvent event(Gist gist, Repeats repeats) {
    List<ReportPage.EventPart> parts = new ArrayList<>();
    if (repeats.first instanceof Entry.Message message) {
      parts.add(new ReportPage.EventPart("Body", mask.excerpt(message.body())));
      parts.add(
          new ReportPage.EventPart(
              "Properties",
              lines(
                  message.properties().entrySet().stream().sorted(Map.Entry.comparingByKey()),
                  mask::property)));
      parts.add(new ReportPage.EventPart("Message id", mask.excerpt(message.id())));
    } else if (repeats.first instanceof Entry.Exchange exchange) {
      Response response = exchange.response();
      parts.add(new ReportPage.EventPart("Request headers", lines(exchange.request().headers())));
      parts.add(new ReportPage.EventPart("Request body", mask.excerpt(gist.sent())));
      parts.add(
          new ReportPage.EventPart(
              "Response headers", response == null ? "" : lines(response.headers())));
      parts.add(new ReportPage.EventPart("Response body", mask.excerpt(gist.received())));
    }
    parts.removeIf(part -> part.text().isEmpty());
    return new ReportPage.TimelineEvent(
        time(repeats.first.time()),
        gist.kind(),
        gist.label(),
        mask.excerpt(gist.text()),
        gist.origin(),
        repeats.times,
        time(repeats.last),
        parts);
  }

  private String lines(Headers headers) {
    return lines(
        headers.all().stream().map(header -> Map.entry(header.name(), header.value())),
        mask::header);
  }

  private String lines(Stream<Map.Entry<String, String>> pairs, BinaryOperator<String> masked) {
    return pairs
        .map(pair -> mask.text(pair.getKey()) + ": " + masked.apply(pair.getKey(), pair.getValue()))
        .collect(Collectors.joining("\n"));
  }
}
