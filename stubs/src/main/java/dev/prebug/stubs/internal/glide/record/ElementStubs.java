package dev.prebug.stubs.internal.glide.record;

import static java.util.Objects.requireNonNullElse;

import dev.prebug.stubs.internal.db.query.Database;
import dev.prebug.stubs.internal.db.rows.FormulaColumn;
import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.db.schema.Column;
import dev.prebug.stubs.internal.db.schema.DatabaseSchema;
import dev.prebug.stubs.internal.db.schema.TableSchema;
import dev.prebug.stubs.internal.glide.datetime.DatePartStubs;
import dev.prebug.stubs.internal.glide.datetime.GlideDateTime;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.internal.glide.platform.ScriptEncodings;
import dev.prebug.stubs.internal.js.ScriptValues;
import dev.prebug.stubs.script.Call;
import dev.prebug.stubs.script.StubFields;
import dev.prebug.stubs.script.StubProvider;
import dev.prebug.stubs.script.StubType;
import dev.prebug.stubs.script.Stubs;
import dev.prebug.stubs.store.FieldType;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** GlideElement and GlideElementDescriptor. */
public final class ElementStubs implements StubProvider {
  private static final List<String> STRING_METHODS =
      List.of(
          "charAt",
          "charCodeAt",
          "concat",
          "endsWith",
          "includes",
          "indexOf",
          "lastIndexOf",
          "localeCompare",
          "match",
          "padEnd",
          "padStart",
          "replace",
          "replaceAll",
          "search",
          "slice",
          "split",
          "startsWith",
          "substr",
          "substring",
          "toLowerCase",
          "toUpperCase",
          "trim",
          "contains",
          "equals",
          "equalsIgnoreCase",
          "isEmpty");

  private record Descriptor(TableSchema table, @Nullable Column column) {}

  /** Dot-walking. It also hides the String methods of an empty field, which has none. */
  private static final class Members implements StubFields<GlideElement> {
    @Override
    public List<String> names(GlideElement field) {
      return List.of();
    }

    @Override
    public boolean has(GlideElement field, String name) {
      if (STRING_METHODS.contains(name)) {
        return field.value() == null;
      }
      String target = field.referenceTable();
      return target != null && field.record.platform.db().table(target).column(name) != null;
    }

    @Override
    public Object read(GlideElement field, String name, Call call) {
      if (STRING_METHODS.contains(name)) {
        return call.undefined();
      }
      if (name.equals("length")) {
        throw call.notModelled(
            "Reading .length on the field " + field.qualifiedName(),
            "A field is not a string, and on the platform this is not the length of its text."
                + " Use toString().length.");
      }
      GlideRecord target = TableAccess.walkedTo(field, call);
      ChildTableView view = ChildTableView.of(target, name);
      if (view != null) {
        return view;
      }
      return requireNonNullElse(target.continueWalk(name, call), call.undefined());
    }

    @Override
    public void write(GlideElement field, String name, Call call) {
      Assignments.assign(TableAccess.walkedTo(field, call), name, call, 0);
    }
  }

  @Override
  public void register(Stubs stubs) {
    StubType<GlideElement> type =
        stubs
            .type("GlideElement", GlideElement.class)
            .primitive(GlideElement::primitive)
            .fields(new Members());
    values(type);
    dictionary(type);
    for (String name : STRING_METHODS) {
      type.method(name, (field, call) -> stringMethod(field, name, call));
    }
    type.method("canCreate", (field, call) -> TableAccess.can("create", field.record, call))
        .method("canRead", (field, call) -> TableAccess.can("read", field.record, call))
        .method("canWrite", (field, call) -> TableAccess.can("update", field.record, call))
        .method(
            "hasRightsTo",
            (field, call) -> AccessChecks.allow(field.record.platform, field.record.table));
    descriptor(stubs.type("GlideElementDescriptor", Descriptor.class));
  }

  public static Object describe(TableSchema table, Column column) {
    return new Descriptor(table, column);
  }

  public static Object describe(TableSchema table) {
    return new Descriptor(table, null);
  }

  private static void values(StubType<GlideElement> type) {
    type.method("toString", (field, call) -> field.toString())
        .method("getValue", (field, call) -> field.scriptValue())
        .method("nil", (field, call) -> field.value() == null)
        .method("hasValue", (field, call) -> field.value() != null)
        .method("getDisplayValue", ElementStubs::displayValue)
        .method(
            "getDisplayValueExt",
            (field, call) -> field.value() == null ? call.string(1, "") : displayValue(field, call))
        .method(
            "getHTMLValue",
            (field, call) -> ScriptEncodings.escapeMarkup(displayValue(field, call)))
        .method(
            "getEscapedValue", (field, call) -> ScriptEncodings.escapeForScript(field.toString()))
        .method("getXMLValue", (field, call) -> ScriptEncodings.escapeMarkup(field.toString()))
        .method("getDecryptedValue", (field, call) -> field.decrypted())
        .method(
            "getGlideObject",
            (field, call) -> {
              call.assume(PlatformAssumptions.DATE_OBJECT_COPY);
              return field.dateObject(call);
            })
        .method("getByFormat", ElementStubs::byFormat)
        .method("dateNumericValue", (field, call) -> field.dateObject(call).millis)
        .method("getRefRecord", (field, call) -> TableAccess.reached(field.refRecord(), call))
        .method("getGlideRecord", (field, call) -> field.record)
        .method("changes", (field, call) -> field.record.changes(field.column))
        .method("changesTo", (field, call) -> changed(field, field.value(), call))
        .method(
            "changesFrom",
            (field, call) -> changed(field, field.record.original(field.column), call))
        .method("getJournalEntry", (field, call) -> field.journal(call.integer(0) < 0 ? -1 : 1))
        .voidMethod("setValue", (field, call) -> field.assign(call, 0))
        .voidMethod(
            "setJournalEntry",
            (field, call) -> {
              field.assign(call, 0);
              field.record.attributeJournalEntry(
                  field.column, call.string(1, Platform.of(call).userName()));
            })
        .voidMethod("setDisplayValue", (field, call) -> field.assignDisplayed(call, 0))
        .voidMethod(
            "setDateNumericValue",
            (field, call) ->
                field.record.set(
                    field.column, new GlideDateTime(call.integer(0), ZoneOffset.UTC).stored()))
        .voidMethod("setError", ElementStubs::setError)
        .voidMethod(
            "debug",
            (field, call) -> {
              field.record.debugCounts().merge(field.column.name(), 1, Integer::sum);
              setError(field, call);
            })
        .method(
            "getDebugCount",
            (field, call) -> field.record.debugCounts().getOrDefault(field.column.name(), 0))
        .method("getError", (field, call) -> field.record.errors().get(field.column.name()))
        .voidMethod("setInitialValue", (field, call) -> field.assign(call, 0))
        .method(
            "getElementValue",
            (field, call) -> Objects.toString(field.record.element(call.string(0), call), null))
        .method("getDisplayValueLang", (field, call) -> inEnglish(field.displayValue(), call))
        .method("getLabelLang", (field, call) -> inEnglish(field.column.label(), call));
    for (String name : List.of("getTextAreaDisplayValue", "getXHTMLValue")) {
      type.method(name, (field, call) -> ScriptEncodings.escapeMarkup(field.displayValue()));
    }
    type.method(
        "getHTMLValueExt",
        (field, call) ->
            field.value() == null
                ? call.string(1, "")
                : ScriptEncodings.escapeMarkup(displayValue(field, call)));
  }

  private static void setError(GlideElement field, Call call) {
    field.record.errors().put(field.column.name(), call.string(0));
    Platform.of(call).addMessage("error", field.column.label() + ": " + call.string(0));
  }

  private static void dictionary(StubType<GlideElement> type) {
    type.method("getName", (field, call) -> field.column.name())
        .method("getLabel", (field, call) -> field.column.label())
        .method("getTableName", (field, call) -> field.record.table.name())
        .method("getBaseTableName", (field, call) -> field.column.owner())
        .method("getReferenceTable", (field, call) -> field.column.reference())
        .method("getED", (field, call) -> new Descriptor(field.record.table, field.column))
        .method("getAttribute", (field, call) -> field.column.attributes().get(call.string(0)))
        .method(
            "hasAttribute", (field, call) -> field.column.attributes().containsKey(call.string(0)))
        .method(
            "getBooleanAttribute",
            (field, call) -> "true".equals(field.column.attributes().get(call.string(0))))
        .method("getChoiceValue", (field, call) -> field.displayValue())
        .method("getChoices", ElementStubs::choices);
  }

  private static List<String> choices(GlideElement field, Call call) {
    List<String> all = List.copyOf(field.column.choices().keySet());
    if (call.isMissing(0)) {
      return all;
    }
    List<StoredRow> dependent =
        field.record.platform.rows("sys_choice", "element", field.column.name()).stream()
            .filter(
                row ->
                    field.record.table.isA(row.text("name")) && row.get("dependent_value") != null)
            .toList();
    if (dependent.isEmpty()) {
      throw call.notModelled(
          "The dependent choices of " + field.qualifiedName(), "Load their sys_choice records.");
    }
    return all.stream()
        .filter(
            value ->
                dependent.stream()
                    .anyMatch(
                        row ->
                            value.equals(row.get("value"))
                                && call.string(0).equals(row.get("dependent_value"))))
        .toList();
  }

  private static void descriptor(StubType<Descriptor> type) {
    type.method("getName", (it, call) -> it.column == null ? it.table.name() : it.column.name())
        .method("getLabel", (it, call) -> it.column == null ? it.table.label() : it.column.label())
        .method("getTableName", (it, call) -> it.table.name())
        .method(
            "getPlural",
            (it, call) ->
                RecordStubs.plural(it.column == null ? it.table.label() : it.column.label(), call))
        .method("getAttribute", ElementStubs::attribute)
        .method("getBooleanAttribute", (it, call) -> "true".equals(attribute(it, call)))
        .method(
            "getInternalType",
            (it, call) -> it.column == null ? "collection" : it.column.internalType())
        .method("getLength", (it, call) -> it.column == null ? 40 : it.column.maxLength())
        .method("getReference", (it, call) -> it.column == null ? null : it.column.reference());
    Map<String, Predicate<Column>> questions =
        Map.of(
            "isMandatory",
            Column::isMandatory,
            "isAutoOrSysID",
            column -> DatabaseSchema.isSystemField(column.name()),
            "isVirtual",
            column -> column instanceof FormulaColumn,
            "isReadOnly",
            Column::isReadOnly,
            "isChoiceTable",
            column -> !column.choices().isEmpty(),
            "isBoolean",
            column -> column.type() == FieldType.BOOLEAN,
            "isReference",
            column -> column.type() == FieldType.REFERENCE,
            "isTrulyNumber",
            column -> column.type().isNumeric(),
            "isJournal",
            column -> column.type().isJournal());
    questions.forEach(
        (name, question) ->
            type.method(name, (it, call) -> it.column != null && question.test(it.column)));
    for (String name :
        List.of(
            "isEncrypted",
            "isEdgeEncrypted",
            "hasAttachmentsEncrypted",
            "getEncryptionType",
            "getAttachmentEncryptionType")) {
      type.method(
          name,
          (it, call) -> {
            call.assume(PlatformAssumptions.NO_ENCRYPTION);
            return name.startsWith("get") ? null : false;
          });
    }
  }

  private static @Nullable String attribute(Descriptor described, Call call) {
    if (described.column == null) {
      throw call.notModelled("An attribute of a table", "Only those of fields are loaded.");
    }
    return described.column.attributes().get(call.string(0));
  }

  private static String displayValue(GlideElement field, Call call) {
    String text = field.displayValue();
    long most = call.isMissing(0) ? 0 : call.integer(0);
    return most > 0 && most < text.length() ? text.substring(0, (int) most) : text;
  }

  private static String byFormat(GlideElement field, Call call) {
    if (field.column.type() == FieldType.DATE_TIME) {
      throw call.notModelled(
          "getByFormat on the date-time field " + field.qualifiedName(),
          "GlideDateTime has no such method: call it on getDate() or getLocalDate().");
    }
    return DatePartStubs.byFormat(field.dateObject(call), call);
  }

  private static boolean changed(GlideElement field, @Nullable String actual, Call call) {
    return field.record.changes(field.column)
        && Objects.equals(
            actual, call.context(Database.class).normalize(field.column, call.string(0, "")));
  }

  private static Object stringMethod(GlideElement field, String name, Call call) {
    String text = field.value();
    if (text == null && field.column.type() == FieldType.LIST && name.equals("indexOf")) {
      return call.undefined();
    }
    if (text == null) {
      call.assume(PlatformAssumptions.EMPTY_FIELD_METHOD);
      throw ScriptValues.typeError(
          "Cannot find function " + name + " on the empty field " + field.qualifiedName());
    }
    // Java's method of this name takes a regular expression, and JavaScript's plain text.
    if (name.equals("replaceAll")
        && call.value(0) instanceof String sought
        && sought.chars().anyMatch(c -> "\\[(.*+?^$|{".indexOf(c) >= 0)) {
      call.assume(PlatformAssumptions.REPLACE_ALL);
    }
    return switch (name) {
      case "contains" -> text.contains(call.string(0));
      case "equals" -> text.equals(call.string(0));
      case "equalsIgnoreCase" -> text.equalsIgnoreCase(call.string(0));
      case "isEmpty" -> false;
      default -> ScriptValues.callStringMethod(text, name, call);
    };
  }

  private static String inEnglish(String text, Call call) {
    if (!call.string(0).startsWith("en")) {
      throw call.notModelled("A translation into " + call.string(0), "Labels are in English only.");
    }
    return text;
  }
}
