package dev.prebug.stubs.internal.glide.record;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.prebug.stubs.internal.db.query.Database;
import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.db.schema.TableSchema;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.script.Call;
import dev.prebug.stubs.script.StubProvider;
import dev.prebug.stubs.script.Stubs;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a script can ask about how a field is shown and filled in: styles, dependencies, phones. */
public final class FormStubs implements StubProvider {
  private static final String SCRIPT = "javascript:";

  @Override
  public void register(Stubs stubs) {
    stubs
        .type("GlideElement", GlideElement.class)
        .method("getStyle", (field, call) -> style(field, false, call))
        .method("getFieldStyle", (field, call) -> style(field, true, call))
        .method("getDependent", FormStubs::dependent)
        .method("getDependentTable", FormStubs::dependentTable)
        .method("setPhoneNumber", FormStubs::setPhoneNumber);
    stubs.type("gs").staticMethod("getStyle", FormStubs::styleOfValue);
  }

  private static @Nullable String style(GlideElement field, boolean ofField, Call call) {
    return style(
        field.record.rowClass(),
        field.column.name(),
        value ->
            ofField
                ? value.isEmpty()
                : value.startsWith(SCRIPT)
                    ? holds(value, field.record)
                    : !value.isEmpty() && value.equals(field.toString()),
        call);
  }

  private static boolean holds(String script, GlideRecord record) {
    return "true"
        .equals(
            record
                .platform
                .service(GlideDatabaseHost.class)
                .evaluateDefault(script.substring(SCRIPT.length()), record.row()));
  }

  private static @Nullable String styleOfValue(Call call) {
    TableSchema table = call.context(Database.class).table(call.string(0));
    return style(table, call.string(1), call.string(2, "")::equals, call);
  }

  private static @Nullable String style(
      TableSchema table, String field, Predicate<String> appliesTo, Call call) {
    call.assume(PlatformAssumptions.STYLES);
    Database db = call.context(Database.class);
    TableSchema styles = db.table("sys_ui_style");
    List<StoredRow> ofField = db.rows(styles, requireNonNull(styles.column("element")), field);
    for (String name : table.lineage()) {
      for (StoredRow row : ofField) {
        if (name.equals(row.get("name"))
            && appliesTo.test(requireNonNullElse(row.get("value"), ""))) {
          return row.get("style");
        }
      }
    }
    return null;
  }

  private static @Nullable String dependent(GlideElement field, Call call) {
    String other = field.column.dependsOn();
    if (other == null) {
      call.assume("The field " + field.qualifiedName() + " depends on no other field.");
    }
    return other;
  }

  private static @Nullable String dependentTable(GlideElement field, Call call) {
    String name = dependent(field, call);
    GlideElement other = name == null ? null : field.record.element(name);
    return other == null ? null : other.referenceTable();
  }

  private static boolean setPhoneNumber(GlideElement field, Call call) {
    if (!field.column.internalType().equals("phone_number_e164")) {
      throw call.notModelled(
          "setPhoneNumber on " + field.qualifiedName(),
          "The field's dictionary type is not phone_number_e164.");
    }
    String number = call.string(0).replaceAll("[ ().-]", "");
    boolean isInternational = number.matches("\\+[1-9]\\d{6,14}");
    if (!isInternational && !(number.startsWith("+") && call.bool(1))) {
      throw call.notModelled(
          "Completing or correcting the phone number '" + call.string(0) + "'",
          "That needs the instance's territories. Give a number that starts with +.");
    }
    call.assume(PlatformAssumptions.PHONE);
    if (isInternational) {
      field.record.set(field.column, number);
    }
    return isInternational;
  }
}
