package dev.prebug.stubs.internal.glide.record;

import dev.prebug.core.journal.ObservationKind;
import dev.prebug.stubs.internal.db.schema.Column;
import dev.prebug.stubs.internal.db.schema.StoredValues;
import dev.prebug.stubs.internal.db.schema.TableSchema;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.script.Call;
import dev.prebug.stubs.store.FieldType;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.stream.Stream;

/** A script's assignments to fields, and the slips in them that the platform lets pass. */
final class Assignments {
  private static final int SYS_ID_LENGTH = 32;

  /** Longer text that mentions undefined is more likely an error message that is being kept. */
  private static final int LONGEST_SLIP = 60;

  private Assignments() {}

  static void assign(GlideRecord record, String field, Call call, int index) {
    Column column = record.column(field);
    if (column == null) {
      record.set(field, GlideElement.text(call, index, record.platform));
    } else {
      assign(record, column, call, index);
    }
  }

  static void assign(GlideRecord record, Column column, Call call, int index) {
    if ("true".equals(column.attributes().get(Column.STRICT_READ_ONLY))) {
      observe(
          ObservationKind.ASSIGNMENT_DROPPED, record, column, "the field is strictly read-only");
      return;
    }
    String text = GlideElement.text(call, index, record.platform);
    record.set(
        column,
        text != null && column.isPassword()
            ? record.platform.service(PasswordTexts.class).assigned(column, text)
            : text);
    if (text == null ? call.raw(index) == call.undefined() : isSlip(text)) {
      observe(
          ObservationKind.UNDEFINED_ASSIGNED,
          record,
          column,
          text == null ? "undefined" : "'" + text + "'");
    } else if (text != null && column.type() != FieldType.STRING && !StoredValues.isEmpty(text)) {
      checkType(record, column, text);
    }
  }

  /** As {@link #assign}, but for setValue, which does not write journal fields. */
  static void setValue(GlideRecord record, Call call) {
    Column column = record.column(call.string(0));
    if (column == null) {
      assign(record, call.string(0), call, 1);
    } else if (column.type().isJournal()) {
      observe(
          ObservationKind.ASSIGNMENT_DROPPED,
          record,
          column,
          "setValue does not write a journal field: assign with =");
    } else {
      if (column.isPassword()) {
        observe(
            ObservationKind.WARNED_AGAINST,
            record,
            column,
            "setValue does not encrypt a password: use setDisplayValue");
      }
      if (call.isMissing(1) && record.get(column) != null) {
        call.assume(PlatformAssumptions.SET_NULL);
      }
      assign(record, column, call, 1);
    }
  }

  private static boolean isSlip(String text) {
    return text.length() <= LONGEST_SLIP
        && (text.startsWith("undefined")
            || text.endsWith("undefined")
            || text.equals("[object Object]"));
  }

  private static void checkType(GlideRecord record, Column column, String text) {
    if (isNoReference(record.platform, column, text)) {
      observe(ObservationKind.NOT_A_SYS_ID, record, column, "'" + text + "'");
    } else if (record.get(column) == null) {
      observe(
          ObservationKind.ASSIGNMENT_DROPPED,
          record,
          column,
          "'" + text + "' is no " + column.internalType());
    } else if (column.type() == FieldType.INTEGER && text.length() > 9) {
      BigDecimal given = StoredValues.number(text);
      if (given != null && !given.toBigInteger().toString().equals(record.get(column))) {
        observe(
            ObservationKind.VALUE_TRUNCATED,
            record,
            column,
            text + " became " + record.get(column));
      }
    }
  }

  /** A list of users may also hold e-mail addresses. */
  private static boolean isNoReference(Platform platform, Column column, String text) {
    if (column.type() == FieldType.LIST && column.reference() != null) {
      return Stream.of(text.split(",", 0))
          .map(String::strip)
          .anyMatch(
              item -> !item.isEmpty() && !item.contains("@") && !isSysId(platform, column, item));
    }
    return column.type() == FieldType.REFERENCE && !isSysId(platform, column, text);
  }

  /** A few stock rows, and rows that a test made, have ids of another shape. */
  private static boolean isSysId(Platform platform, Column column, String text) {
    boolean isHex = text.length() == SYS_ID_LENGTH;
    for (int i = 0; isHex && i < SYS_ID_LENGTH; i++) {
      isHex = HexFormat.isHexDigit(text.charAt(i));
    }
    if (isHex || text.equals("system") || text.equals("global")) {
      return true;
    }
    TableSchema target = platform.db().schema().find(String.valueOf(column.reference()));
    return target != null && platform.db().get(target, text) != null;
  }

  private static void observe(String kind, GlideRecord record, Column column, String example) {
    record.platform.observe(kind, record.table.name() + "." + column.name(), example);
  }
}
