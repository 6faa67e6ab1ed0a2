package dev.prebug.stubs.internal.glide.record;

import static java.util.Objects.requireNonNullElse;

import dev.prebug.core.journal.ObservationKind;
import dev.prebug.stubs.internal.db.query.Query;
import dev.prebug.stubs.internal.db.schema.Column;
import dev.prebug.stubs.internal.glide.platform.JavaList;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.internal.glide.platform.ScriptEncodings;
import dev.prebug.stubs.script.Call;
import dev.prebug.stubs.script.StubFields;
import dev.prebug.stubs.script.StubProvider;
import dev.prebug.stubs.script.StubType;
import dev.prebug.stubs.script.Stubs;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** GlideRecord and GlideRecordSecure. */
public final class RecordStubs implements StubProvider {
  private static final Pattern DOT_WALK = Pattern.compile("(^|\\^(OR|NQ)?)[a-z0-9_]+\\.[a-z]");

  public static final class Fields<T extends GlideRecord> implements StubFields<T> {
    @Override
    public List<String> names(GlideRecord record) {
      return record.table.columns().stream().map(Column::name).toList();
    }

    @Override
    public boolean has(GlideRecord record, String name) {
      return record.table.column(name) != null;
    }

    @Override
    public Object read(GlideRecord record, String name, Call call) {
      ChildTableView view = ChildTableView.of(record, name);
      if (view != null) {
        return view;
      }
      GlideElement field = record.element(name, call);
      if (field == null) {
        record.platform.observe(
            ObservationKind.FIELD_DOES_NOT_EXIST,
            record.table.name() + "." + name,
            "read as undefined");
        return call.undefined();
      }
      return field;
    }

    @Override
    public void write(GlideRecord record, String name, Call call) {
      Assignments.assign(record, name, call, 0);
    }
  }

  @Override
  public void register(Stubs stubs) {
    StubType<GlideRecord> type =
        stubs
            .type("GlideRecord", GlideRecord.class)
            .constructor(RecordStubs::open)
            .fields(new Fields<>());
    ChildTableView.register(stubs);
    QueryStubs.addTo(type);
    querying(type);
    cursor(type);
    reading(type);
    describing(type);
    writing(type);
    saving(type);
    type.globalOnly("getFields");
    stubs
        .type("GlideRecordSecure")
        .extending("GlideRecord")
        .constructor(
            call -> {
              GlideRecord record = open(call);
              AccessChecks.allow(record.platform, record.table);
              return record;
            });
  }

  private static GlideRecord open(Call call) {
    Platform platform = Platform.of(call);
    return new GlideRecord(platform, platform.db().table(call.string(0)));
  }

  private static void querying(StubType<GlideRecord> type) {
    for (String name : List.of("query", "_query", "queryNoDomain")) {
      type.voidMethod(
          name,
          (record, call) -> {
            TableAccess.requireRead(record, call);
            if (call.size() > 0) {
              QueryStubs.addQuery(record, call);
            }
            record.query();
          });
    }
    for (String name : List.of("orderBy", "addSystemOrderBy", "addUserOrderBy")) {
      type.voidMethod(name, (record, call) -> record.query.orderBy(call.string(0), false))
          .voidMethod(name + "Desc", (record, call) -> record.query.orderBy(call.string(0), true));
    }
    type.method("get", RecordStubs::get)
        .voidMethod(
            "setLimit",
            (record, call) -> {
              record.query.limit(rowNumber(call, 0));
              record.skipsCount = true;
            })
        .voidMethod(
            "chooseWindow",
            (record, call) -> {
              record.query.window(rowNumber(call, 0), rowNumber(call, 1));
              record.countsAllMatches = true;
              record.skipsCount &= !call.bool(2);
            })
        .voidMethod(
            "setNoCount", (record, call) -> record.skipsCount = call.size() == 0 || call.bool(0))
        .method("isValidEncodedQuery", RecordStubs::isValidQuery)
        .method(
            "isEncodedQueryValid",
            (record, call) -> { // Unlike its successor, this one also applies the query.
              boolean isValid = isValidQuery(record, call);
              record.query.addEncoded(isValid ? call.string(0) : "sys_idISEMPTY");
              return isValid;
            });
  }

  public static int rowNumber(Call call, int index) {
    return (int) Math.max(0, Math.min(call.integer(index), Integer.MAX_VALUE));
  }

  private static boolean get(GlideRecord record, Call call) {
    TableAccess.requireRead(record, call);
    if (call.size() > 1) {
      return record.get(
          call.string(0),
          call.isMissing(1)
              ? ""
              : requireNonNullElse(GlideElement.text(call, 1, record.platform), ""));
    }
    String key = call.string(0, "");
    boolean isSysId =
        key.isEmpty()
            || key.matches("[0-9a-f]{32}")
            || record.platform.db().get(record.table, key) != null;
    return record.get(isSysId ? "sys_id" : record.table.displayColumn().name(), key);
  }

  private static boolean isValidQuery(GlideRecord record, Call call) {
    var query = new Query(record.table);
    query.addEncoded(call.string(0));
    return !call.string(0).isEmpty()
        && call.context(GlideDatabaseHost.class)
            .dropsNoTerm(() -> record.platform.db().select(query));
  }

  private static void cursor(StubType<GlideRecord> type) {
    type.method("next", (record, call) -> record.next())
        .method("_next", (record, call) -> record.next())
        .method("hasNext", (record, call) -> record.hasNext())
        .method("getRowCount", (record, call) -> record.rowCount())
        .method("getLocation", (record, call) -> record.position())
        .method("getRowNumber", (record, call) -> record.markedPosition)
        .voidMethod("setLocation", (record, call) -> record.setPosition(call.integer(0)))
        .voidMethod("saveLocation", (record, call) -> record.savePosition())
        .voidMethod("restoreLocation", (record, call) -> record.restorePosition())
        .method("isValidRecord", (record, call) -> record.isValidRecord())
        .method(
            "isNewRecord",
            (record, call) -> record.saved() == null && (record.isNew || record.operation != null))
        .method("find", RecordStubs::find);
  }

  private static boolean find(GlideRecord record, Call call) {
    record.setPosition(-1);
    while (record.next()) {
      if (call.string(1).equals(String.valueOf(record.element(call.string(0), call)))) {
        return true;
      }
    }
    return false;
  }

  private static void reading(StubType<GlideRecord> type) {
    type.method("getValue", RecordStubs::getValue)
        .method("getElement", (record, call) -> record.element(call.string(0), call))
        .method("getUniqueValue", (record, call) -> record.sysId())
        .method("getDisplayValue", RecordStubs::displayValue)
        .method(
            "getEscapedDisplayValue",
            (record, call) ->
                ScriptEncodings.escapeForScript(String.valueOf(displayValue(record, call))))
        .method("getElements", (record, call) -> elements(record))
        .method("getFields", (record, call) -> new JavaList(elements(record)))
        .method("changes", (record, call) -> record.changes())
        .method("operation", (record, call) -> record.operation)
        .method("_operation", (record, call) -> record.operation)
        .method("getLastErrorMessage", (record, call) -> record.lastError)
        .method("hasAttachments", (record, call) -> AttachmentStubs.of(record).hasNext())
        .method("toString", (record, call) -> record.toString())
        .method(
            "getLink",
            (record, call) -> {
              String table = record.table.name();
              String link = table + ".do?sys_id=" + record.sysId();
              return call.bool(0)
                  ? link
                  : link + "&sysparm_stack=" + table + "_list.do?sysparm_query=active=true";
            });
  }

  private static @Nullable String getValue(GlideRecord record, Call call) {
    String name = call.string(0);
    GlideElement field = record.element(name);
    if (name.contains(".") && !Column.isExpression(name)) {
      call.assume(PlatformAssumptions.DOTTED_GET_VALUE);
      return null;
    }
    if (field == null) {
      record.platform.observe(
          ObservationKind.FIELD_DOES_NOT_EXIST, record.table.name() + "." + name, "read as null");
      return null;
    }
    return field.scriptValue();
  }

  private static @Nullable String displayValue(GlideRecord record, Call call) {
    if (call.isMissing(0)) {
      // A child class's display field does not count for a record of its parent (KB0714258).
      return record.platform.db().displayValue(record.row(), record.table.displayColumn());
    }
    GlideElement field = record.element(call.string(0), call);
    return field == null ? null : field.displayValue();
  }

  private static List<GlideElement> elements(GlideRecord record) {
    return record.table.columns().stream().map(column -> new GlideElement(record, column)).toList();
  }

  private static void describing(StubType<GlideRecord> type) {
    type.method("getRecordClassName", (record, call) -> record.rowClass().name())
        .method("getClassDisplayValue", (record, call) -> record.rowClass().label())
        .method("getLabel", (record, call) -> record.table.label())
        .method("getPlural", (record, call) -> plural(record.table.label(), call))
        .method("getDisplayName", (record, call) -> record.table.displayColumn().name())
        .method("getED", (record, call) -> ElementStubs.describe(record.table))
        .method("instanceOf", (record, call) -> record.rowClass().isA(call.string(0)))
        // Opening a table that is not modelled has failed already, and no view is modelled.
        .method(
            "isValid",
            (record, call) -> {
              if (record.wasNotFound()) {
                call.assume(PlatformAssumptions.VALID_WITHOUT_ROW);
              }
              return true;
            })
        .method("isView", (record, call) -> false)
        .method("isValidField", RecordStubs::isValidField)
        .method(
            "getAttribute",
            (record, call) -> {
              Column column = record.column(call.string(0));
              return column == null || column.attributes().isEmpty()
                  ? null
                  : column.attributes().entrySet().stream()
                      .map(String::valueOf)
                      .collect(Collectors.joining(","));
            });
    type.method("canCreate", (record, call) -> TableAccess.can("create", record, call))
        .method("canRead", (record, call) -> TableAccess.can("read", record, call))
        .method("canWrite", (record, call) -> TableAccess.can("update", record, call))
        .method("canDelete", (record, call) -> TableAccess.can("delete", record, call));
  }

  static String plural(String label, Call call) {
    call.assume(PlatformAssumptions.PLURAL);
    return label.replaceFirst("(?<![aeiou])y$", "ie") + "s";
  }

  private static boolean isValidField(GlideRecord record, Call call) {
    String name = call.string(0);
    if (name.contains(".")) {
      return record.element(name) != null;
    }
    boolean exists = record.table.column(name) != null;
    if (!exists && !record.table.isComplete()) {
      String field = record.table.name() + "." + name;
      call.assume("The field " + field + " does not exist.");
    }
    return exists;
  }

  private static void writing(StubType<GlideRecord> type) {
    type.voidMethod("initialize", (record, call) -> record.initialize())
        .voidMethod("newRecord", (record, call) -> record.newRecord())
        .voidMethod("setValue", Assignments::setValue)
        .voidMethod(
            "setDisplayValue",
            (record, call) -> {
              GlideElement field = record.element(call.string(0), call);
              if (field == null) {
                record.set(call.string(0), call.string(1));
              } else {
                field.assignDisplayed(call, 1);
              }
            })
        .voidMethod("addValue", RecordStubs::addValue)
        .voidMethod(
            "applyEncodedQuery", (record, call) -> FieldTemplates.apply(call.string(0, ""), record))
        .voidMethod("setNewGuidValue", (record, call) -> record.set("sys_id", call.string(0)))
        .method(
            "setNewGuid",
            (record, call) -> {
              record.set("sys_id", record.platform.newSysId());
              return record.sysId();
            })
        .voidMethod("autoSysFields", (record, call) -> record.stampsSystemFields = call.bool(0))
        .voidMethod("setForceUpdate", (record, call) -> record.forcesUpdate = call.bool(0))
        .voidMethod("setAbortAction", RecordStubs::setAbortAction)
        .method("isActionAborted", (record, call) -> record.isAborted);
  }

  private static void addValue(GlideRecord record, Call call) {
    Column column = record.column(call.string(0));
    if (!Double.isFinite(call.number(1))) {
      throw call.notModelled("addValue of " + call.string(1), "It takes a number.");
    }
    if (column != null && column.type().isNumeric()) {
      record.add(column, BigDecimal.valueOf(call.number(1)));
    } else {
      record.platform.observe(
          ObservationKind.ASSIGNMENT_DROPPED,
          record.table.name() + "." + call.string(0),
          "addValue ignores a field that is no number");
    }
  }

  private static void saving(StubType<GlideRecord> type) {
    for (String suffix : List.of("", "WithReferences")) {
      type.method(
              "insert" + suffix,
              (record, call) -> mayWrite("create", record, call, suffix) ? record.insert() : null)
          .method(
              "update" + suffix,
              (record, call) ->
                  mayWrite(record.saved() == null ? "create" : "update", record, call, suffix)
                      ? record.update()
                      : null);
    }
    type.method(
            "deleteRecord",
            (record, call) ->
                TableAccess.allows("delete", record, call)
                    && call.context(RecordWriter.class).delete(record))
        .voidMethod(
            "deleteMultiple",
            (record, call) -> {
              if (DOT_WALK.matcher(record.query.encoded()).find()) {
                record.platform.observe(
                    ObservationKind.WARNED_AGAINST,
                    record.table.name(),
                    "deleteMultiple does not support a dot-walk, and may delete every row");
              }
              if (TableAccess.allows("delete", record, call)) {
                call.context(RecordWriter.class).deleteAll(record);
              }
            })
        .voidMethod(
            "updateMultiple",
            (record, call) -> {
              if (TableAccess.allows("update", record, call)) {
                call.context(RecordWriter.class).updateAll(record);
              }
            });
  }

  private static boolean mayWrite(String operation, GlideRecord record, Call call, String suffix) {
    boolean isAllowed = TableAccess.allows(operation, record, call);
    if (isAllowed && !suffix.isEmpty()) {
      record.saveReferences(call);
    }
    return isAllowed;
  }

  private static void setAbortAction(GlideRecord record, Call call) {
    if (call.bool(0)) {
      TableAccess.abort(record, call.scope());
    } else {
      record.isAborted = false;
      record.abortsNextWrite = false;
    }
  }
}
