package dev.prebug.stubs.internal.glide.importset;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.prebug.core.http.Request;
import dev.prebug.core.http.Response;
import dev.prebug.stubs.internal.db.query.Database;
import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.db.schema.Column;
import dev.prebug.stubs.internal.db.schema.TableSchema;
import dev.prebug.stubs.internal.glide.importset.TransformRun.RowOutcome;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.SystemProperties;
import dev.prebug.stubs.internal.glide.platform.UnappliedSettings;
import dev.prebug.stubs.internal.glide.record.GlideRecord;
import dev.prebug.stubs.internal.glide.rest.ApiAnswers;
import dev.prebug.stubs.internal.glide.rest.InboundRestStubs;
import dev.prebug.support.JsonText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** The Import Set REST API, in JSON: insert one row, insert several, and read a row's result. */
public final class ImportSetApi {
  public static final Pattern PATH =
      Pattern.compile("/api/now(?:/v\\d)?/import/(\\w+)(?:/(\\w+))?/?");

  private final Platform platform;
  private final Database db;
  private final ImportSets imports;
  private final SystemProperties properties;

  public ImportSetApi(Platform platform, ImportSets imports, SystemProperties properties) {
    this.platform = platform;
    this.db = platform.db();
    this.imports = imports;
    this.properties = properties;
  }

  public Response answer(Request request) {
    Matcher path = PATH.matcher(request.uri().getRawPath());
    if (!path.matches() || request.body().stripLeading().startsWith("<")) {
      throw platform.notModelled("XML in the Import Set API", "Send JSON.");
    }
    TableSchema table = db.table(path.group(1));
    if (!table.isA(ImportSets.STAGING)) {
      return failure(400, "Invalid staging table: " + table);
    }
    String last = path.group(2);
    boolean several = "insertMultiple".equals(last);
    if (request.method().equals("GET") && last != null && !several) {
      StoredRow row = db.get(table, last);
      return row == null
          ? failure(404, "No Record found")
          : results(200, row, List.of(new RowOutcome(row, Map.of())));
    }
    if (!request.method().equals("POST") || (last != null && !several)) {
      return failure(405, "Method not Supported");
    }
    return ApiAnswers.withObject(
        request,
        body ->
            several
                ? insertSeveral(
                    table, body.path("records"), InboundRestStubs.queryParameters(request))
                : insert(table, body));
  }

  private Response insert(TableSchema table, JsonNode body) {

    if (TransformMapDefinition.activeFor(db, table.name()).isEmpty()) {
      throw platform.notModelled(
          "A transform map for " + table, "Load it, or add it with sn.addTransformMap.");
    }
    var record = new GlideRecord(platform, table);
    body.properties()
        .forEach(field -> record.set(field.getKey(), ApiAnswers.text(field.getValue())));
    List<RowOutcome> outcomes = imports.insertAndTransform(record);
    if (record.saved() == null) {
      return failure(403, "Operation Failed: " + record.lastError());
    }
    String location = properties.instanceUrl() + "api/now/import/" + table + "/" + record.sysId();
    return results(201, record.row(), outcomes).withHeader("Location", location);
  }

  private Response insertSeveral(
      TableSchema table, JsonNode records, Map<String, List<String>> query) {
    if (!records.isArray()
        || StreamSupport.stream(records.spliterator(), false).anyMatch(row -> !row.isObject())) {
      return failure(400, "The payload must have an array of objects named records");
    }
    StoredRow settings =
        platform.firstRow(db.table("sys_rest_insert_multiple"), "source_table", table.name());
    List<Consumer<GlideRecord>> rows = new ArrayList<>();
    for (JsonNode row : records) {
      Map<String, String> values = new LinkedHashMap<>();
      row.properties()
          .forEach(
              field ->
                  values.put(byLabel(table, field.getKey()), ApiAnswers.text(field.getValue())));
      rows.add(record -> values.forEach(record::set));
    }
    StoredRow set = imports.newSet(table, "asynchronous");
    imports.load(set, table, rows);
    Runnable transform = () -> imports.transform(set, List.of(), null, null);
    if (settings != null && "synchronous".equals(settings.get("transformation"))) {
      transform.run();
    } else {
      platform.runLater(
          platform.now(),
          platform.session().user,
          () -> {
            query.getOrDefault("run_after", List.of()).forEach(this::requireFinished);
            transform.run();
          });
    }
    String group = query.getOrDefault("multi_import_set_id", List.of("")).get(0);
    if (group.isEmpty()) {
      group = db.put(db.table("sys_multi_import_set"), Map.of()).sysId();
    }
    return ApiAnswers.json(
        201, new TreeMap<>(Map.of("import_set_id", set.sysId(), "multi_import_set_id", group)));
  }

  /** Sets are transformed in the order of their requests, so an earlier request's has ended. */
  private void requireFinished(String setId) {
    StoredRow earlier = db.get(db.table("sys_import_set"), setId);
    if (!setId.isEmpty() && (earlier == null || !earlier.text("state").equals("processed"))) {
      throw platform.notModelled(
          "A run_after of the import set " + setId + ", which is not processed,",
          "Pass the import_set_id of an earlier request.");
    }
  }

  private String byLabel(TableSchema table, String key) {
    for (Column column : table.columns()) {
      if (column.label().equalsIgnoreCase(key) && !column.owner().equals(ImportSets.STAGING)) {
        return column.name();
      }
    }
    platform
        .unapplied()
        .requireWaiver(
            UnappliedSettings.COLUMN_NAMES,
            "The key '" + key + "', which is no column's label in " + table.name() + ",",
            "insertMultiple goes by labels, unless its Column mapping is set to Column name");
    return key;
  }

  private Response results(int status, StoredRow staged, List<RowOutcome> outcomes) {
    StoredRow set = db.referenced(staged, requireNonNull(staged.table().column("sys_import_set")));
    Map<String, Object> body = new LinkedHashMap<>();
    body.put("import_set", set == null ? "" : db.displayValue(set));
    body.put("staging_table", staged.table().name());
    // A row that nothing has transformed has no target to describe (KB0813776).
    body.put(
        "result",
        outcomes.isEmpty()
            ? List.of(
                JsonText.object(
                    "transform_map", "", "status", "error", "error_message", "Invalid table "))
            : outcomes.stream().map(this::result).toList());
    return ApiAnswers.json(status, body);
  }

  private Map<String, @Nullable Object> result(RowOutcome outcome) {
    StoredRow staged = outcome.staged();
    Map<String, @Nullable Object> result = new LinkedHashMap<>();
    result.put(
        "transform_map",
        db.displayValue(staged, requireNonNull(staged.table().column("sys_transform_map"))));
    String table = staged.get("sys_target_table");
    String sysId = staged.get("sys_target_sys_id");
    result.put("table", requireNonNullElse(table, ""));
    StoredRow target = table == null || sysId == null ? null : db.get(db.table(table), sysId);
    if (target != null) {
      result.put("display_name", target.table().displayColumn().name());
      result.put("display_value", db.displayValue(target));
      result.put("record_link", properties.instanceUrl() + "api/now/table/" + table + "/" + sysId);
    }
    String state = staged.get("sys_import_state");
    result.put("status", state);
    if (target != null) {
      result.put("sys_id", sysId);
    }
    String comment = staged.get("sys_import_state_comment");
    if (comment != null) {
      result.put("error".equals(state) ? "error_message" : "status_message", comment);
    }
    result.putAll(outcome.response());
    return result;
  }

  private static Response failure(int status, String message) {
    return ApiAnswers.failure(status, message, "");
  }
}
