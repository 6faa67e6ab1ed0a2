package dev.prebug.stubs.load;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes the files of an export into a test's folder. */
public final class ExportFiles {
  private final Path root;

  public ExportFiles(Path root) {
    this.root = root;
  }

  public Path write(String name, String content) {
    try {
      Path file = root.resolve(name);
      Files.createDirectories(file.getParent());
      return Files.writeString(file, content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes one of Studio's files. */
  public Path update(String name, String... records) {
    return write(name, recordUpdate(records));
  }

  /** Returns a record on one line, with fields given as "name=text". */
  public static String record(String table, String... fields) {
    var xml = new StringBuilder("<" + table + " action=\"INSERT_OR_UPDATE\">");
    for (String field : fields) {
      String[] parts = field.split("=", 2);
      xml.append("<%s>%s</%s>".formatted(parts[0], escaped(parts[1]), parts[0]));
    }
    return xml + "</" + table + ">";
  }

  static String deleted(String table, String... fields) {
    return record(table, fields).replace("INSERT_OR_UPDATE", "DELETE");
  }

  static String recordUpdate(String... records) {
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?><record_update>\n"
        + String.join("\n", records)
        + "\n</record_update>";
  }

  static String unload(String... records) {
    return "<unload unload_date=\"2026-01-01 00:00:00\">\n"
        + String.join("\n", records)
        + "\n</unload>";
  }

  /** Returns an entry of an update set that was recorded at a second since 1970. */
  static String updateXml(long second, String... records) {
    return record(
        "sys_update_xml",
        "payload=" + recordUpdate(records),
        "sys_recorded_at=%011x0000001".formatted(second * 1000));
  }

  private static String escaped(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }
}
