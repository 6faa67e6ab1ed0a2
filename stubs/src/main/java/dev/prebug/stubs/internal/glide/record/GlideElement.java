package dev.prebug.stubs.internal.glide.record;

import static java.util.Objects.requireNonNullElse;

import dev.prebug.stubs.internal.db.schema.Column;
import dev.prebug.stubs.internal.glide.datetime.DateFormats;
import dev.prebug.stubs.internal.glide.datetime.GlideDate;
import dev.prebug.stubs.internal.glide.datetime.GlideDateTime;
import dev.prebug.stubs.internal.glide.datetime.GlideDuration;
import dev.prebug.stubs.internal.glide.datetime.GlideTime;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.internal.js.ScriptValues;
import dev.prebug.stubs.script.Call;
import dev.prebug.stubs.store.FieldType;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** One field of a record. It holds no value of its own, so it follows the record's cursor. */
public final class GlideElement {
  public final GlideRecord record;
  public final Column column;

  GlideElement(GlideRecord record, Column column) {
    this.record = record;
    this.column = column;
  }

  public @Nullable String value() {
    return record.get(column);
  }

  /** Returns the value as a script reads it, which for a password is not its clear text. */
  public @Nullable String read() {
    return PasswordTexts.read(record.platform, column, value());
  }

  String decrypted() {
    if (column.isPassword() && !column.isEncrypted() && value() != null) {
      throw record.platform.notModelled(
          "Decrypting " + qualifiedName(),
          "A field of the type password holds a one-way hash. Only password2 can be decrypted.");
    }
    return requireNonNullElse(value(), "");
  }

  /** Returns what {@code getValue} gives: null when empty, and 1 or 0 for true and false. */
  public @Nullable String scriptValue() {
    String value = read();
    if (value != null && column.type() == FieldType.BOOLEAN) {
      return value.equals("true") ? "1" : "0";
    }
    return value;
  }

  /** Returns what decides truthiness and {@code ==}. */
  Object primitive() {
    String value = read();
    if (value == null) {
      return "";
    }
    if (column.type() == FieldType.BOOLEAN) {
      return value.equals("true");
    }
    // A longer number would lose digits as a double.
    if (column.type().isNumeric() && value.length() <= 15) {
      record.platform.assume(PlatformAssumptions.NUMERIC_FIELD);
      return Double.valueOf(value);
    }
    return value;
  }

  public String displayValue() {
    if (column.isPassword()) {
      return toString();
    }
    return value() == null ? "" : record.platform.db().displayValue(record.row(), column);
  }

  /** Returns so many of a journal's latest entries, or with -1 all. */
  public String journal(long count) {
    return JournalFields.read(this, count);
  }

  /** Returns the table that the field points into, if it is a reference or document id. */
  @Nullable String referenceTable() {
    String naming = column.type() == FieldType.DOCUMENT_ID ? column.dependsOn() : null;
    if (naming != null && record.table.column(naming) != null) {
      return record.get(naming);
    }
    return column.type() == FieldType.REFERENCE ? column.reference() : null;
  }

  GlideRecord refRecord() {
    Platform platform = record.platform;
    String name = referenceTable();
    if (name == null) {
      throw platform.notModelled(
          "Dot-walking from " + qualifiedName(),
          "It is declared as " + column.type().internalName() + ", not as a reference.");
    }
    var target = new GlideRecord(platform, platform.db().table(name));
    String sysId = value();
    if (sysId != null) {
      target.moveTo(platform.db().get(target.table, sysId));
    }
    return target;
  }

  /** Assigns one of a call's arguments. */
  public void assign(Call call, int index) {
    Assignments.assign(record, column, call, index);
  }

  public static @Nullable String text(Call call, int index, Platform platform) {
    if (call.isMissing(index)) {
      if (call.raw(index) == call.undefined()) {
        platform.assume(PlatformAssumptions.ASSIGN_UNDEFINED);
      }
      return null;
    }
    GlideDateTime time = call.state(index, GlideDateTime.class);
    if (time != null) {
      return time instanceof GlideDate ? time.toString() : time.stored();
    }
    if (ScriptValues.isDate(call.raw(index)) && call.value(index) instanceof Instant instant) {
      platform.assume(PlatformAssumptions.ASSIGN_DATE);
      return DateFormats.utc(instant.atZone(ZoneOffset.UTC));
    }
    GlideRecord other = call.state(index, GlideRecord.class);
    return other != null ? other.sysId() : call.string(index);
  }

  /** Assigns a value as a user would type it: a local time, a label, or a referenced row's name. */
  public void assignDisplayed(Call call, int index) {
    String text = call.string(index, "");
    if (text.isEmpty()) {
      record.set(column, null);
    } else if (column.isPassword()) {
      record.platform.service(PasswordTexts.class).encrypt(column, text);
      record.set(column, text);
    } else if (column.type().isTemporal()) {
      GlideDateTime time = dateObject(call);
      time.parseDisplayed(text, call);
      record.set(column, time instanceof GlideDate ? time.toString() : time.stored());
    } else if (referenceTable() != null) {
      record.set(column, rowNamed(text));
    } else {
      record.set(column, requireNonNullElse(record.platform.db().displayedAs(column, text), text));
    }
  }

  /** Returns the sys_id of the referenced row with a display value, which may be made for it. */
  private @Nullable String rowNamed(String text) {
    GlideRecord target = refRecord();
    if (target.get(target.table.displayColumn().name(), text)) {
      return target.sysId();
    }
    String creation = column.attributes().getOrDefault(Column.DYNAMIC_CREATION, "");
    if (creation.equals("script")) {
      throw record.platform.notModelled(
          "The dynamic creation script of " + qualifiedName(),
          "Insert the row '" + text + "' first.");
    }
    if (!creation.equals("true")) {
      return null;
    }
    target.set(target.table.displayColumn(), text);
    return target.insert();
  }

  /** Returns a copy of the value as the date class that fits the field. */
  GlideDateTime dateObject(Call call) {
    ZoneId zone = call.now().getZone();
    GlideDateTime time =
        switch (column.type()) {
          case DATE -> new GlideDate(LocalDate.EPOCH, zone);
          case DATE_TIME -> new GlideDateTime(0, zone);
          case DURATION -> new GlideDuration(0);
          case TIME -> new GlideTime(0, zone);
          default ->
              throw call.notModelled(
                  "Using " + qualifiedName() + " as a date",
                  "It is declared as " + column.type().internalName() + ".");
        };
    time.parse(toString(), ZoneOffset.UTC, call);
    return time;
  }

  public String qualifiedName() {
    return record.table.name() + "." + column.name();
  }

  @Override
  public String toString() {
    return requireNonNullElse(read(), "");
  }
}
