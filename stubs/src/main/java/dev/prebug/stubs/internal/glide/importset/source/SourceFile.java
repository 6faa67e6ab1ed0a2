package dev.prebug.stubs.internal.glide.importset.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.prebug.core.http.NoAnswerException;
import dev.prebug.core.http.Request;
import dev.prebug.core.http.Response;
import dev.prebug.core.journal.ObservationKind;
import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.glide.platform.HttpBodies;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.internal.glide.platform.SystemProperties;
import dev.prebug.stubs.internal.glide.record.AttachmentStubs;
import dev.prebug.stubs.internal.glide.rest.Connections;
import dev.prebug.stubs.internal.glide.rest.OutboundRouter;
import dev.prebug.stubs.script.ScriptException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** The file of a data source: where it comes from, and how its bytes become text. */
public final class SourceFile {
  /** The platform's own limit on an attachment. */
  private static final int MOST_BYTES = 1 << 30;

  private static final Pattern CHARSET = Pattern.compile("(?i)charset\\s*=\\s*([^\\s,;]+)");
  private static final Pattern PROPERTY = Pattern.compile("\\$\\{([^}]+)}");

  final Platform platform;
  final StoredRow source;
  final SystemProperties properties;
  private final String place;

  /** Takes a row of sys_data_source, and the words by which messages name it. */
  public SourceFile(Platform platform, StoredRow source, String place) {
    this.platform = platform;
    this.source = source;
    this.place = place;
    properties = platform.service(SystemProperties.class);
  }

  /** Reads the rows. Those of the format that is parsed by a script come from its lines. */
  public SourceRows read(Function<List<String>, SourceRows> lineParser) {
    try {
      byte[] bytes =
          source.text("file_retrieval_method").equals("Attachment") ? attached() : fetched();
      bytes = source.isTrue("zipped") ? unzipped(bytes) : bytes;
      String csvCharset =
          requireNonNullElse(properties.get("glide.import.csv.charset"), "windows-1252");
      return switch (source.text("format").toLowerCase(Locale.ROOT)) {
        case "csv" ->
            CsvRows.read(
                this,
                text(bytes, csvCharset),
                requireNonNullElse(source.get("csv_delimiter"), ",").replace("\\t", "\t"));
        case "csv (tab)" -> CsvRows.read(this, text(bytes, csvCharset), "\t");
        case "excel" -> ExcelRows.read(this, bytes);
        case "json" -> JsonRows.read(this, text(bytes, "UTF-8"));
        case "xml" -> XmlRows.read(this, bytes);
        case "custom (parse by script)" -> lineParser.apply(text(bytes, "UTF-8").lines().toList());
        default -> throw damaged("format", "The platform reads CSV, Excel, JSON and XML");
      };
    } catch (IOException | NoAnswerException e) {
      return new SourceRows().stop(String.valueOf(e.getMessage()));
    }
  }

  /** Returns the failure for a setting that cannot be used. */
  RuntimeException damaged(String field, String why) {
    return platform
        .sandbox()
        .failure(
            ScriptException.Kind.NOT_MODELLED,
            "The %s '%s' of %s cannot be used. %s."
                .formatted(field, source.text(field), place, why));
  }

  void observe(String kind, String example) {
    platform.observe(kind, source.text("name"), example);
  }

  private byte[] attached() {
    List<StoredRow> files = platform.rows("sys_attachment", "table_sys_id", source.sysId());
    if (files.isEmpty()) {
      throw platform.notModelled(
          "The file of " + place,
          "Add it with sn.attach(\"sys_data_source\", \"%s\", path).".formatted(source.sysId()));
    }
    return AttachmentStubs.content(platform, files.get(files.size() - 1).sysId());
  }

  /** Every protocol becomes a GET, so that one kind of endpoint stands in for any server. */
  private byte[] fetched() throws IOException {
    String scheme = source.text("file_retrieval_method").split(" ", 2)[0].toLowerCase(Locale.ROOT);
    String path = source.text("file_path");
    if (!scheme.startsWith("http")
        || !"false".equals(properties.get("glide.ds.file.http.variable_replacement"))) {
      path =
          PROPERTY
              .matcher(path)
              .replaceAll(
                  name ->
                      Matcher.quoteReplacement(
                          requireNonNullElse(properties.get(name.group(1)), name.group())));
    }
    // The platform encodes the path, even one that is encoded already.
    String[] parts = ((path.startsWith("/") ? "" : "/") + path).split("\\?", 2);
    String port = source.text("scp_port").isEmpty() ? "" : ":" + source.text("scp_port");
    Request request;
    try {
      URI uri =
          new URI(scheme, source.text("scp_server") + port, "/", null, null)
              .resolve(
                  new URI(null, null, parts[0], parts.length == 2 ? parts[1] : null, null)
                      .toASCIIString());
      request = Request.of("GET", uri.toString());
    } catch (URISyntaxException e) {
      throw damaged("scp_server", e.getReason());
    }
    if (source.get("scp_user_name") != null) {
      request =
          request.withHeader(
              "Authorization",
              Connections.basic(source.text("scp_user_name"), source.text("scp_password")));
    }
    Response response = platform.service(OutboundRouter.class).send(request);
    if (response.status() != 200) {
      throw new IOException("The server answered " + response.status());
    }
    String settings = source.text("properties").replace(" ", "");
    if (scheme.contains("ftp")
        && (!settings.contains("remove_file=false") || settings.contains("rename_file=true"))) {
      observe(
          ObservationKind.WARNED_AGAINST,
          "an instance deletes or renames "
              + parts[0]
              + " on the server, so the next import needs a new file. See remove_file in the data source's properties");
    }
    return HttpBodies.bytes(response.headers(), response.body());
  }

  private static byte[] unzipped(byte[] bytes) throws IOException {
    try (var zip = new ZipInputStream(new ByteArrayInputStream(bytes), ISO_8859_1)) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        if (!entry.isDirectory()) {
          byte[] content = zip.readNBytes(MOST_BYTES);
          if (content.length == MOST_BYTES) {
            throw new IOException("The unpacked file is 1 GB or more");
          }
          return content;
        }
      }
    }
    throw new IOException("The file is no zip archive");
  }

  private String text(byte[] bytes, String defaultCharset) {
    Matcher named = CHARSET.matcher(source.text("properties"));
    Charset charset;
    try {
      charset = Charset.forName(named.find() ? named.group(1) : defaultCharset);
    } catch (IllegalArgumentException e) {
      throw damaged("properties", "There is no charset " + e.getMessage());
    }
    for (Charset marked : List.of(UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE)) {
      byte[] mark = "\uFEFF".getBytes(marked);
      if (bytes.length >= mark.length
          && Arrays.equals(bytes, 0, mark.length, mark, 0, mark.length)) {
        platform.assume(PlatformAssumptions.FILE_MARK);
        return new String(bytes, mark.length, bytes.length - mark.length, marked);
      }
    }
    String text = new String(bytes, charset);
    String asUtf8 = charset.equals(UTF_8) ? text : new String(bytes, UTF_8);
    boolean isUtf8 = asUtf8.indexOf('\uFFFD') < 0;
    if (charset.equals(UTF_8) ? !isUtf8 : isUtf8 && !asUtf8.equals(text)) {
      observe(
          ObservationKind.FILE_READ_IN_WRONG_CHARSET,
          "the file is %s but was read as %s. Set charset= in the data source's properties"
              .formatted(isUtf8 ? "UTF-8" : "not UTF-8", charset));
    }
    return text;
  }
}
