package dev.prebug.stubs.internal.glide.rest;

import static java.util.Objects.requireNonNullElse;

import dev.prebug.core.http.Request;
import dev.prebug.core.http.Response;
import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.db.schema.TableSchema;
import dev.prebug.stubs.internal.glide.platform.HttpBodies;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.SystemProperties;
import dev.prebug.stubs.internal.glide.record.AttachmentStubs;
import dev.prebug.stubs.internal.glide.record.GlideRecord;
import dev.prebug.support.JsonText;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One request to the Attachment API. */
public final class AttachmentApi {
  public static final Pattern PATH =
      Pattern.compile("/api/now(?:/v\\d)?/attachment(?:/(?!upload)(\\w+)(/file)?)?/?");

  private final Platform platform;
  private final Request request;
  private final TableApi rows;
  private final TableSchema table;

  public AttachmentApi(Platform platform, Request request) {
    this.platform = platform;
    this.request = request;
    rows = new TableApi(platform, request);
    table = platform.db().table("sys_attachment");
  }

  public Response answer() {
    Matcher path = PATH.matcher(request.uri().getRawPath());
    String sysId = path.matches() ? path.group(1) : null;
    String method = request.method();
    if (sysId == null) {
      return method.equals("GET")
          ? rows.list(table, 1000, false, this::metadata)
          : TableApi.unsupported(method);
    }
    if (sysId.equals("file")) {
      return method.equals("POST") ? upload() : TableApi.unsupported(method);
    }
    if (path.group(2) != null) {
      return method.equals("GET") ? download(sysId) : TableApi.unsupported(method);
    }
    return rows.one(table, sysId, method, this::metadata);
  }

  /** Makes the file that a new row of ecc_queue asks the AttachmentCreator for (KB0546294). */
  public static void createFromQueue(GlideRecord row) {
    if (!row.table.name().equals("ecc_queue") || !"AttachmentCreator".equals(row.get("topic"))) {
      return;
    }
    String[] file = row.row().text("name").split(":", 2);
    String[] owner = row.row().text("source").split(":", 2);
    String payload = row.row().text("payload");
    try {
      if (file.length < 2 || owner.length < 2) {
        throw new IllegalArgumentException(
            "Its name must be file:type, and its source table:sys_id");
      }
      AttachmentStubs.attach(
          row.platform,
          owner[0],
          owner[1],
          file[0],
          file[1],
          Base64.getDecoder().decode(payload.replaceAll("\\s", "")));
    } catch (IllegalArgumentException e) {
      throw row.platform.notModelled("This row for the AttachmentCreator", e.getMessage() + ".");
    }
  }

  private Response upload() {
    List<String> missing =
        Stream.of("table_name", "table_sys_id", "file_name")
            .filter(name -> parameter(name).isEmpty())
            .toList();
    if (!missing.isEmpty()) {
      return ApiAnswers.failure(400, "Missing parameter: " + missing.get(0), "");
    }
    if (platform.rows(parameter("table_name"), "sys_id", parameter("table_sys_id")).isEmpty()) {
      return TableApi.notFound();
    }
    var properties = platform.service(SystemProperties.class);
    String name = parameter("file_name");
    String allowed = requireNonNullElse(properties.get("glide.attachment.extensions"), "");
    byte[] content = HttpBodies.bytes(request.headers(), request.body());
    if (content.length > properties.number("com.glide.attachment.max_size", 1024) << 20
        || (!allowed.isBlank()
            && Stream.of(allowed.split(",", -1))
                .noneMatch(
                    it ->
                        it.strip().equalsIgnoreCase(name.substring(name.lastIndexOf('.') + 1))))) {
      return ApiAnswers.failure(
          400, "Failed to create the attachment. Its size or type is not allowed", name);
    }
    String type =
        request.headers().first("Content-Type").orElse("application/octet-stream").split(";", 2)[0];
    String sysId =
        AttachmentStubs.attach(
            platform, parameter("table_name"), parameter("table_sys_id"), name, type, content);
    StoredRow row = sysId == null ? null : platform.db().get(table, sysId);
    return row == null
        ? ApiAnswers.failure(403, "Operation Failed", "A business rule refused the attachment")
        : ApiAnswers.result(201, metadata(row))
            .withHeader("Location", rows.baseUrl + "attachment/" + sysId + "/file");
  }

  private Response download(String sysId) {
    StoredRow row = platform.db().get(table, sysId);
    return row == null
        ? TableApi.notFound()
        : HttpBodies.of(AttachmentStubs.content(platform, sysId), row.text("content_type"))
            .withHeader("X-Attachment-Metadata", JsonText.compact(metadata(row)));
  }

  private Object metadata(StoredRow row) {
    Map<String, Object> fields = rows.fields(table, row);
    fields.put("download_link", rows.baseUrl + "attachment/" + row.sysId() + "/file");
    return fields;
  }

  private String parameter(String name) {
    return rows.parameters.getOrDefault(name, "");
  }
}
