package dev.prebug.stubs.internal.glide.rest;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.prebug.core.http.Request;
import dev.prebug.core.http.Response;
import dev.prebug.core.journal.ObservationKind;
import dev.prebug.stubs.internal.db.query.Database;
import dev.prebug.stubs.internal.db.query.QueryOperator;
import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.db.schema.Column;
import dev.prebug.stubs.internal.db.schema.DatabaseSchema;
import dev.prebug.stubs.internal.db.schema.StoredDates;
import dev.prebug.stubs.internal.db.schema.TableSchema;
import dev.prebug.stubs.internal.glide.platform.AccessRestrictions;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.internal.glide.platform.SystemProperties;
import dev.prebug.stubs.internal.glide.record.GlideElement;
import dev.prebug.stubs.internal.glide.record.GlideRecord;
import dev.prebug.stubs.internal.glide.record.PasswordTexts;
import dev.prebug.stubs.store.FieldType;
import java.net.URI;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One request to the Table API. */
public final class TableApi {
  public static final Pattern PATH =
      Pattern.compile("/api/now(?:/v(\\d))?/table/(\\w+)(?:/([^/]+))?/?");

  private static final String ANY_CHOICE = "glide.rest.choice.allow_non_existing_value";
  private static final Pattern SYS_ID = Pattern.compile("[0-9a-f]{32}");
  private static final Pattern COUNT = Pattern.compile("\\d{1,9}");

  final Map<String, String> parameters = new LinkedHashMap<>();
  final String baseUrl;
  private final Platform platform;
  private final Database db;
  private final Request request;

  public TableApi(Platform platform, Request request) {
    this.platform = platform;
    this.db = platform.db();
    this.request = request;
    baseUrl = platform.service(SystemProperties.class).instanceUrl() + "api/now/";
    InboundRestStubs.queryParameters(request)
        .forEach((name, values) -> parameters.put(name, values.get(0)));
  }

  public Response answer() {
    Matcher path = PATH.matcher(request.uri().getRawPath());
    if (!path.matches()) {
      throw new IllegalArgumentException(request.uri() + " is no path of the Table API");
    }
    TableSchema table = db.table(path.group(2));
    platform
        .service(AccessRestrictions.class)
        .requireOpen(AccessRestrictions.TABLE, table.name(), "ws_access");
    String method =
        request
            .headers()
            .first("X-HTTP-Method-Override")
            .orElse(request.method())
            .toUpperCase(Locale.ROOT);
    if (path.group(3) != null) {
      return one(table, path.group(3), method, row -> fields(table, row));
    }
    return switch (method) {
      case "GET" -> list(table, 10_000, "1".equals(path.group(1)), row -> fields(table, row));
      case "POST" -> write(new GlideRecord(platform, table), row -> fields(table, row));
      default -> unsupported(method);
    };
  }

  Response one(TableSchema table, String sysId, String method, Function<StoredRow, Object> shown) {
    var record = new GlideRecord(platform, table);
    record.query.add("sys_id", QueryOperator.EQUALS, List.of(sysId));
    record.query();
    if (!record.next()) {
      return notFound();
    }
    return switch (method) {
      case "GET" -> ApiAnswers.result(200, shown.apply(record.row()));
      case "PUT", "PATCH" -> write(record, shown);
      case "DELETE" -> record.delete() ? Response.of(204) : refused(record);
      default -> unsupported(method);
    };
  }

  Response list(
      TableSchema table,
      int defaultLimit,
      boolean failsIfEmpty,
      Function<StoredRow, Object> shown) {
    String limitText = parameters.getOrDefault("sysparm_limit", String.valueOf(defaultLimit));
    String offsetText = parameters.getOrDefault("sysparm_offset", "0");
    if (!COUNT.matcher(limitText).matches() || !COUNT.matcher(offsetText).matches()) {
      return ApiAnswers.failure(
          400, "Invalid sysparm_limit or sysparm_offset", limitText + ", " + offsetText);
    }
    var record = new GlideRecord(platform, table);
    if (parameters.containsKey("sysparm_query")) {
      record.query.addEncoded(parameters.get("sysparm_query"));
    } else {
      parameters.forEach(
          (name, value) -> {
            if (!name.startsWith("sysparm_")) {
              record.query.add(
                  name, "=", requireNonNullElse(meant(table.column(name), value), value));
            }
          });
    }
    List<StoredRow> rows = platform.read(db.select(record.effectiveQuery()));
    if (rows.isEmpty() && failsIfEmpty) {
      return notFound();
    }
    int limit = Integer.parseInt(limitText);
    int offset = Integer.parseInt(offsetText);
    List<StoredRow> page =
        rows.subList(Math.min(offset, rows.size()), Math.min(offset + limit, rows.size()));
    // With no count, the header is still there, and counts the page (KB0564204).
    Response response =
        ApiAnswers.result(200, page.stream().map(shown).toList())
            .withHeader(
                "X-Total-Count", String.valueOf((isOn("sysparm_no_count") ? page : rows).size()));
    boolean isPaged =
        limit > 0 && page.size() < rows.size() && !isOn("sysparm_suppress_pagination_header");
    return isPaged ? response.withHeader("Link", links(offset, limit, rows.size())) : response;
  }

  private String links(int offset, int limit, int total) {
    String others =
        Stream.of(requireNonNullElse(request.uri().getRawQuery(), "").split("&", -1))
            .filter(pair -> !pair.isEmpty() && !pair.startsWith("sysparm_offset="))
            .map(pair -> pair + "&")
            .collect(Collectors.joining());
    Map<String, Integer> offsets = new LinkedHashMap<>(Map.of("first", 0));
    if (offset > 0) {
      offsets.put("prev", Math.max(0, offset - limit));
    }
    if (offset + limit < total) {
      offsets.put("next", offset + limit);
    }
    offsets.put("last", (total - 1) / limit * limit);
    URI address = URI.create(baseUrl).resolve(request.uri().getRawPath());
    var links = new StringJoiner(",");
    offsets.forEach(
        (name, at) ->
            links.add("<%s?%ssysparm_offset=%s>;rel=\"%s\"".formatted(address, others, at, name)));
    return links.toString();
  }

  private Response write(GlideRecord record, Function<StoredRow, Object> shown) {
    boolean isNew = record.saved() == null;
    return ApiAnswers.withObject(
        request,
        body -> {
          for (Map.Entry<String, JsonNode> field : body.properties()) {
            if (!DatabaseSchema.isSystemField(field.getKey())
                || (isNew && field.getKey().equals("sys_id"))) {
              Column column = record.table.column(field.getKey());
              String value = input(column, ApiAnswers.text(field.getValue()));
              if (column == null || isAccepted(record.table, column, value)) {
                record.set(field.getKey(), value);
              }
            }
          }
          if ((isNew ? record.insert() : record.update()) == null) {
            return refused(record);
          }
          int status = isNew ? 201 : 200;
          boolean hasBody = !request.headers().values("X-no-response-body").contains("true");
          Response response =
              hasBody ? ApiAnswers.result(status, shown.apply(record.row())) : Response.of(status);
          return isNew
              ? response.withHeader(
                  "Location", baseUrl + "table/" + record.table + "/" + record.sysId())
              : response;
        });
  }

  /** A field with choices takes no other value, but an instance may have more than we know. */
  private boolean isAccepted(TableSchema table, Column column, String value) {
    if (column.choices().isEmpty()
        || column.type() == FieldType.LIST
        || value.isEmpty()
        || column.choices().containsKey(value)
        || value.equals("NULL")
        || "true".equals(platform.service(SystemProperties.class).get(ANY_CHOICE))) {
      return true;
    }
    String field = table + "." + column.name();
    if (!table.isComplete()) {
      throw platform.notModelled(
          "The choice '%s' of %s".formatted(value, field),
          ("The Table API drops a value that is no choice, unless %s is true. If your instance has it, add"
                  + " .declare(table(\"%s\").field(field(\"%s\").choice(value, label))), or else .declare(table(\"%2$s\").complete())")
              .formatted(ANY_CHOICE, table, column.name()));
    }
    platform.observe(ObservationKind.ASSIGNMENT_DROPPED, field, "'" + value + "' is no choice");
    return false;
  }

  private String input(@Nullable Column column, String text) {
    if (column == null || text.isEmpty()) {
      return text;
    }
    boolean isDisplayed = isOn("sysparm_input_display_value");
    LocalDateTime local =
        isDisplayed && column.type() == FieldType.DATE_TIME ? StoredDates.parse(text) : null;
    if (local != null) {
      return StoredDates.format(local.atZone(platform.zone()).toInstant());
    }
    boolean mayBeLabel = !column.choices().isEmpty() && !column.choices().containsKey(text);
    String meant =
        isDisplayed || mayBeLabel || column.type() == FieldType.REFERENCE
            ? meant(column, text)
            : null;
    if (meant != null && !isDisplayed) {
      platform.assume(PlatformAssumptions.TABLE_API_REFERENCE);
    }
    return requireNonNullElse(meant, text);
  }

  /** Returns the value of a reference or choice that is displayed as a text. */
  private @Nullable String meant(@Nullable Column column, String text) {
    return column == null || SYS_ID.matcher(text).matches() ? null : db.displayedAs(column, text);
  }

  /** Returns the fields that were asked for, or all of the table's. */
  Map<String, Object> fields(TableSchema table, StoredRow row) {
    Map<String, Object> fields = new LinkedHashMap<>();
    String asked = parameters.getOrDefault("sysparm_fields", "");
    if (asked.isBlank()) {
      table.columns().forEach(column -> fields.put(column.name(), field(row, column)));
      return fields;
    }
    var record = new GlideRecord(platform, table);
    record.moveTo(row);
    for (String path : asked.split(",", -1)) {
      GlideElement element = record.element(path.strip());
      if (element != null) {
        fields.put(path.strip(), field(element.record.row(), element.column));
      }
    }
    return fields;
  }

  private Object field(StoredRow row, Column column) {
    String value = requireNonNullElse(PasswordTexts.read(platform, column, row.get(column)), "");
    String mode = parameters.getOrDefault("sysparm_display_value", "false");
    boolean hasLink =
        column.type() == FieldType.REFERENCE
            && !value.isEmpty()
            && !isOn("sysparm_exclude_reference_link");
    if (!hasLink && !mode.equals("all")) {
      return mode.equals("true") && !column.isPassword() ? db.displayValue(row, column) : value;
    }
    Map<String, String> parts = new LinkedHashMap<>();
    if (!mode.equals("false")) {
      parts.put("display_value", column.isPassword() ? value : db.displayValue(row, column));
    }
    if (hasLink) {
      parts.put("link", baseUrl + "table/" + column.reference() + "/" + value);
    }
    if (!mode.equals("true")) {
      parts.put("value", value);
    }
    return parts;
  }

  private boolean isOn(String parameter) {
    return "true".equals(parameters.get(parameter));
  }

  static Response notFound() {
    return ApiAnswers.failure(
        404, "No Record found", "Record doesn't exist or ACL restricts the record retrieval");
  }

  private static Response refused(GlideRecord record) {
    return ApiAnswers.failure(403, "Operation Failed", String.valueOf(record.lastError()));
  }

  static Response unsupported(String method) {
    return ApiAnswers.failure(
        405, "Method not Supported", method + " method not supported for API");
  }
}
