package dev.prebug.core.bus;

import dev.prebug.core.http.Headers;
import dev.prebug.core.wire.DotNetJson;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Turns a received message's properties into the headers of the REST protocol. */
final class MessageHeaders {
  static final DateTimeFormatter HTTP_DATE =
      DateTimeFormatter.ofPattern("EEE, dd MMM yyyy HH:mm:ss 'GMT'", Locale.US)
          .withZone(ZoneOffset.UTC);

  private static final String UNTYPED_CONTENT = "application/atom+xml;type=entry;charset=utf-8";
  private static final Pattern HEADER_NAME = Pattern.compile("[A-Za-z0-9!#$%&'*+.^_`|~-]+");
  private static final Pattern RESERVED =
      Pattern.compile(
          "(?i)accept(-.*)?|authorization|brokerproperties|cache-control|connection|content-.*|cookie"
              + "|date|expect|from|host|http2-settings|if-.*|keep-alive|location|pragma|proxy-.*|range"
              + "|referer|server|te|trailer|transfer-encoding|upgrade|user-agent|via|x-ms-retrypolicy");
  private static final DotNetJson JSON = DotNetJson.aspNetCore();

  private MessageHeaders() {}

  /** Returns whether HTTP or the protocol uses a header, so that it is no custom property. */
  static boolean isReserved(String name) {
    return RESERVED.matcher(name).matches();
  }

  static Headers of(ReceivedMessage received, Consumer<String> leftOut) {
    Message message = received.message();
    List<Headers.Header> headers = new ArrayList<>();
    headers.add(new Headers.Header("Content-Type", message.contentType().orElse(UNTYPED_CONTENT)));
    headers.add(new Headers.Header("BrokerProperties", brokerProperties(received)));
    message
        .properties()
        .forEach(
            (name, value) -> {
              if (value instanceof URI
                  || value instanceof OffsetDateTime
                  || isReserved(name)
                  || !HEADER_NAME.matcher(name).matches()) {
                leftOut.accept(name);
              } else {
                headers.add(new Headers.Header(name, text(value)));
              }
            });
    return new Headers(headers);
  }

  private static String brokerProperties(ReceivedMessage received) {
    Message message = received.message();
    // The documented example has its names in alphabetical order.
    Map<String, Object> values = new TreeMap<>();
    for (String name : Message.TEXT_PROPERTIES) {
      message.system(name).ifPresent(value -> values.put(name, value));
    }
    values.put("DeliveryCount", received.deliveryCount());
    values.put("EnqueuedSequenceNumber", received.sequenceNumber());
    values.put("EnqueuedTimeUtc", HTTP_DATE.format(received.enqueuedTime()));
    received.lockToken().ifPresent(token -> values.put("LockToken", token));
    received.lockedUntil().ifPresent(time -> values.put("LockedUntilUtc", HTTP_DATE.format(time)));
    message
        .scheduledTime()
        .ifPresent(time -> values.put("ScheduledEnqueueTimeUtc", HTTP_DATE.format(time)));
    values.put("SequenceNumber", received.sequenceNumber());
    values.put("State", "Active");
    values.put("TimeToLive", seconds(received.timeToLive()));
    return JSON.write(values);
  }

  private static String text(Object value) {
    if (value instanceof Instant time) {
      return JSON.write(HTTP_DATE.format(time));
    } else if (value instanceof Double number && !Double.isFinite(number)) {
      return number.toString();
    }
    return JSON.write(value instanceof Duration span ? seconds(span) : value);
  }

  private static double seconds(Duration span) {
    return span.getSeconds() + span.getNano() / 1e9;
  }
}
