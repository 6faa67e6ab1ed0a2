package dev.prebug.stubs.internal.glide.system;

import dev.prebug.stubs.internal.db.query.Database;
import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.db.schema.Column;
import dev.prebug.stubs.internal.db.schema.TableSchema;
import dev.prebug.stubs.internal.glide.record.ElementStubs;
import dev.prebug.stubs.internal.glide.record.FieldTemplates;
import dev.prebug.stubs.internal.glide.record.GlideRecord;
import dev.prebug.stubs.script.Call;
import dev.prebug.stubs.script.StubProvider;
import dev.prebug.stubs.script.Stubs;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What scripts ask of the dictionary: GlideTableDescriptor, GlideChoiceList and templates. */
public final class DictionaryStubs implements StubProvider {
  private record TableDescriptor(TableSchema table) {}

  private record Choices(List<Choice> all) {}

  private record Choice(String value, String label) {}

  @Override
  public void register(Stubs stubs) {
    stubs
        .type("GlideTableDescriptor", TableDescriptor.class)
        .constructor(DictionaryStubs::describe)
        .staticMethod("get", DictionaryStubs::describe)
        .staticMethod(
            "fieldExists", call -> db(call).column(describe(call).table, call.string(1)) != null)
        .method("getName", (it, call) -> it.table.name())
        .method("getED", (it, call) -> ElementStubs.describe(it.table))
        .method("getElementDescriptor", DictionaryStubs::describeField)
        .method("getLabel", (it, call) -> it.table.label())
        .method("getDisplayName", (it, call) -> it.table.displayColumn().name())
        .method("isValidField", (it, call) -> db(call).column(it.table, call.string(0)) != null)
        .globalOnly();
    stubs
        .type("GlideChoiceList", Choices.class)
        .staticMethod("getChoiceList", DictionaryStubs::choices)
        .method("getSize", (it, call) -> it.all.size())
        .method("size", (it, call) -> it.all.size())
        .method("getChoice", DictionaryStubs::choice)
        .method(
            "getLabelOf",
            (it, call) ->
                it.all.stream()
                    .filter(choice -> choice.value.equals(call.string(0)))
                    .map(Choice::label)
                    .findFirst()
                    .orElse(null))
        .method(
            "getValueOf",
            (it, call) ->
                it.all.stream()
                    .filter(choice -> choice.label.equals(call.string(0)))
                    .map(Choice::value)
                    .findFirst()
                    .orElse(null))
        .globalOnly();
    stubs
        .type("GlideChoice", Choice.class)
        .method("getValue", (it, call) -> it.value)
        .method("getLabel", (it, call) -> it.label);
    stubs
        .type("GlideRecord", GlideRecord.class)
        .voidMethod("applyTemplate", DictionaryStubs::applyTemplate);
  }

  private static Database db(Call call) {
    return call.context(Database.class);
  }

  private static TableDescriptor describe(Call call) {
    return new TableDescriptor(db(call).table(call.string(0)));
  }

  private static @Nullable Object describeField(TableDescriptor described, Call call) {
    Column column = db(call).column(described.table, call.string(0));
    return column == null ? null : ElementStubs.describe(described.table, column);
  }

  private static Choices choices(Call call) {
    Column column = db(call).column(describe(call).table, call.string(1));
    Map<String, String> choices = column == null ? Map.of() : column.choices();
    return new Choices(
        choices.entrySet().stream().map(it -> new Choice(it.getKey(), it.getValue())).toList());
  }

  private static Choice choice(Choices choices, Call call) {
    long index = call.integer(0);
    if (index < 0 || index >= choices.all.size()) {
      throw call.error("Index " + index + " out of bounds for length " + choices.all.size());
    }
    return choices.all.get((int) index);
  }

  private static void applyTemplate(GlideRecord record, Call call) {
    StoredRow template =
        record.platform.firstRow(db(call).table("sys_template"), "name", call.string(0));
    if (template == null) {
      throw call.notModelled(
          "The template " + call.string(0), "Load or insert its sys_template record.");
    }
    record.platform.unapplied().reach(template);
    FieldTemplates.apply(Objects.toString(template.get("template"), ""), record);
  }
}
