package dev.prebug.stubs.load.internal;

import static dev.prebug.stubs.load.internal.LogicFinder.ANY_IMPORT;
import static dev.prebug.stubs.load.internal.LogicFinder.ANY_WRITE;
import static dev.prebug.stubs.load.internal.LogicFinder.INSERT;

import dev.prebug.stubs.load.Export;
import dev.prebug.stubs.load.Skipped;
import dev.prebug.stubs.load.internal.UnrunLogic.OnTable;
import dev.prebug.stubs.load.internal.UnrunLogic.Timing;
import dev.prebug.stubs.load.internal.UnrunLogic.Trigger;
import dev.prebug.stubs.load.internal.UnrunLogic.Unknown;
import dev.prebug.stubs.script.ScriptLocation;
import java.util.ArrayList;
import java.util.List;

/** Finds the logic in the files that an export has skipped. */
public final class SkippedLogic {
  /** How the reason starts for which a file that is not well-formed XML was skipped. */
  public static final String DAMAGED = "it is damaged: ";

  private static final String FLUENT = "Fluent";

  private SkippedLogic() {}

  static List<UnrunLogic> in(Export export) {
    List<UnrunLogic> found = new ArrayList<>();
    export.skipped().values().forEach(all -> all.forEach(it -> read(it, export, found)));
    return found;
  }

  private static void read(Skipped it, Export export, List<UnrunLogic> found) {
    var place = new ScriptLocation(it.name(), it.file(), it.line());
    if (it.reason().startsWith(DAMAGED)) {
      boolean isFlow = it.type().equals("sys_hub_flow");
      found.add(
          new UnrunLogic(
              isFlow ? "flow" : it.type() + " record",
              it.type(),
              place,
              isFlow ? ANY_WRITE : new Unknown(),
              it.reason().substring(DAMAGED.length())));
    } else if (it.reason().contains("so nothing sets it off")) {
      found.add(
          new UnrunLogic(
              it.type() + " script",
              it.type(),
              place,
              anyTriggerOf(it.type()),
              "That is a guess, since only its script is loaded. Load its XML as well, or go without all such scripts: sn.waive(\"%s\")"
                  .formatted(it.type())));
    } else if (it.name().endsWith(".now.ts")
        && export.records("sys_module").isEmpty()
        && found.stream().noneMatch(other -> other.name().equals(FLUENT))) {
      found.add(
          new UnrunLogic(
              "source code",
              "file",
              new ScriptLocation(FLUENT, it.file(), 1),
              ANY_WRITE,
              "Run now-sdk build, whose dist/app is then loaded"));
    }
  }

  /** Returns whatever could set off a script whose record is not loaded. */
  private static Trigger anyTriggerOf(String type) {
    return switch (type) {
      case "sys_script" ->
          new OnTable(
              UnrunLogic.ANY_TABLE, List.of("insert", "update", "delete"), "", Timing.AFTER);
      case "sysauto_script" -> new UnrunLogic.AnyTime();
      case "sysevent_script_action" -> new OnTable("sysevent", INSERT, "", Timing.BACKGROUND);
      // A request that no resource serves fails anyway.
      case "sys_ws_operation" -> new Unknown();
      default -> ANY_IMPORT;
    };
  }
}
