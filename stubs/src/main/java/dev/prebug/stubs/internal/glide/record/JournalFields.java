package dev.prebug.stubs.internal.glide.record;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.prebug.stubs.internal.db.query.Query;
import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.db.schema.Column;
import dev.prebug.stubs.internal.glide.datetime.DateFormats;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformUser;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Comments and work notes, which are kept as rows of sys_journal_field and not in the record. */
final class JournalFields {
  private JournalFields() {}

  /** Moves the record's new entries out of the values that are about to be stored. */
  static void extract(GlideRecord record, List<Column> columns, @Nullable String[] values) {
    Platform platform = record.platform;
    for (Column column : columns) {
      String text = values[column.slot()];
      if (text != null) {
        values[column.slot()] = null;
        var entry = new GlideRecord(platform, platform.db().table("sys_journal_field"));
        entry.set("name", column.owner());
        entry.set("element", column.name());
        entry.set("element_id", record.sysId());
        entry.set("value", text);
        entry.presetSystemFields();
        entry.stampsSystemFields = false;
        entry.set("sys_created_by", record.journalAuthor(column));
        entry.insert();
      }
    }
  }

  /** Returns so many entries, or with -1 all, the latest first. */
  static String read(GlideElement field, long count) {
    Platform platform = field.record.platform;
    var query = new Query(platform.db().table("sys_journal_field"));
    query.add("element_id", "=", requireNonNullElse(field.record.sysId(), "none"));
    query.add(
        "element",
        "IN",
        field.column.name().equals("comments_and_work_notes")
            ? "comments,work_notes"
            : field.column.name());
    List<String> entries = new ArrayList<>();
    for (StoredRow row : platform.db().select(query).rows()) {
      String time = requireNonNull(GlideRecord.at(platform, row).displayValue("sys_created_on"));
      GlideElement own = requireNonNullElse(field.record.element(row.text("element")), field);
      entries.add(entry(own, time, row.get("sys_created_by"), row.get("value")));
    }
    // A before rule sees the entry that is not stored yet.
    if (field.value() != null) {
      String own =
          entry(
              field,
              platform.formats().show(DateFormats.DATE_TIME.format(platform.time())),
              field.record.journalAuthor(field.column),
              field.value());
      if (entries.isEmpty() || !entries.get(entries.size() - 1).equals(own)) {
        entries.add(own);
      }
    }
    Collections.reverse(entries);
    return String.join("", count < 0 ? entries : entries.stream().limit(count).toList());
  }

  private static String entry(
      GlideElement field, String time, @Nullable String user, @Nullable String text) {
    String author =
        PlatformUser.named(field.record.platform, requireNonNullElse(user, "system")).displayName();
    return "%s - %s (%s)\n%s\n\n".formatted(time, author, field.column.label(), text);
  }
}
