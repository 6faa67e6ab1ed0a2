package dev.prebug.core.explore.internal.source;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.prebug.core.explore.internal.run.SourceTrace;
import dev.prebug.core.http.Request;
import dev.prebug.core.http.Response;
import dev.prebug.core.journal.Entry;
import dev.prebug.support.JsonText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the JSON of a run's messages and responses as statements. */
public final class Payloads {
  private static final int MOST_INLINED_ITEMS = 4;
  private static final ObjectReader EXACT_NUMBERS =
      JsonText.mapper().reader().with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  private record Item(String place, Map<String, String> values, Set<String> unquoted) {}

  private Payloads() {}

  /** Returns a request's method, path and query. */
  public static String describe(Request request) {
    String query = request.uri().getRawQuery();
    return request.method() + " " + request.uri().getRawPath() + (query == null ? "" : "?" + query);
  }

  static List<Statement> of(SourceTrace trace) {
    List<Entry> entries = trace.entries();
    Set<String> delivered = new HashSet<>();
    for (Entry entry : entries) {
      if (entry instanceof Entry.Message message
          && message.event() == Entry.Message.Event.DELIVERED) {
        delivered.add(message.id());
      }
    }
    Map<String, List<Item>> parsed = new HashMap<>();
    List<Statement> statements = new ArrayList<>();
    for (int i = 0; i < entries.size(); i++) {
      Entry entry = entries.get(i);
      if (entry instanceof Entry.Message message
          && message.event() == Entry.Message.Event.PUBLISHED) {
        for (Item item : parsed.computeIfAbsent(message.body(), Payloads::items)) {
          String channel = message.entity() + " " + message.label() + item.place();
          statements.add(
              new Statement(
                  channel,
                  item.values(),
                  item.unquoted(),
                  entry,
                  trace.commandsBefore(i),
                  delivered.contains(message.id())));
        }
      } else if (entry instanceof Entry.Exchange exchange && isData(exchange.response())) {
        List<Item> items =
            parsed.computeIfAbsent(requireNonNull(exchange.response()).body(), Payloads::items);
        String route = routeOf(exchange.request(), items);
        int commands = trace.commandsBefore(i);
        for (Item item : items) {
          statements.add(
              new Statement(
                  route + item.place(), item.values(), item.unquoted(), entry, commands, true));
        }
      }
    }
    return statements;
  }

  /** A message that comes over REST has been read already, as it was published. */
  private static boolean isData(@Nullable Response response) {
    return response != null
        && response.status() / 100 == 2
        && !response.body().isEmpty()
        && response.headers().first("BrokerProperties").isEmpty();
  }

  /** Leaves out the segments that are ids: those with a digit, and those that the body repeats. */
  private static String routeOf(Request request, List<Item> items) {
    return Stream.of(String.valueOf(request.uri().getPath()).split("/"))
        .map(
            segment ->
                segment.chars().anyMatch(Character::isDigit)
                        || (!items.isEmpty()
                            && !segment.isEmpty()
                            && items.get(0).values().containsValue(segment))
                    ? "*"
                    : segment)
        .collect(joining("/"));
  }

  private static List<Item> items(String body) {
    List<Item> items = new ArrayList<>();
    try {
      collect(EXACT_NUMBERS.readTree(body), "", items);
    } catch (JsonProcessingException notJson) {
      return List.of();
    }
    return items;
  }

  private static void collect(JsonNode node, String place, List<Item> items) {
    if (node.isArray()) {
      node.forEach(element -> collect(element, place, items));
    } else if (node.isObject()) {
      Item item = new Item(place, new LinkedHashMap<>(), new HashSet<>());
      items.add(item);
      // The envelope of a list has counts and a link at most. Its items are no part of it.
      int texts = 0;
      for (JsonNode member : node) {
        texts += member.isTextual() || member.isObject() ? 1 : 0;
      }
      flatten(node, "", item, !place.isEmpty() || texts > 1, items);
    }
  }

  private static void flatten(
      JsonNode node, String path, Item item, boolean inlinesLists, @Nullable List<Item> items) {
    if (node.isObject()) {
      node.properties()
          .forEach(
              member ->
                  flatten(
                      member.getValue(),
                      (path.isEmpty() ? "" : path + ".") + member.getKey(),
                      item,
                      inlinesLists,
                      items));
    } else if (node.isArray()) {
      for (int i = 0; inlinesLists && i < Math.min(node.size(), MOST_INLINED_ITEMS); i++) {
        JsonNode type =
            node.get(i).has("type") ? node.get(i).get("type") : node.get(i).path("Type");
        flatten(
            node.get(i),
            path + "[" + (type.isTextual() ? type.asText() : String.valueOf(i)) + "]",
            item,
            true,
            null);
      }
      if (items != null) {
        collect(node, item.place() + " " + path, items);
      }
    } else if (!item.values().containsKey(path)) {
      String text = node.isBigDecimal() ? node.decimalValue().toPlainString() : node.asText();
      item.values().put(path, node.isNull() ? "" : text);
      if (!node.isTextual()) {
        item.unquoted().add(path);
      }
    }
  }
}
