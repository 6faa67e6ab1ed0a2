package dev.prebug.stubs.internal.glide.logic;

import static java.util.Objects.requireNonNullElse;

import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.UnappliedSettings;
import dev.prebug.stubs.internal.glide.record.GlideRecord;
import dev.prebug.stubs.load.internal.UnrunLogic;
import dev.prebug.stubs.script.StandIn;
import dev.prebug.support.JsonText;
import dev.prebug.support.NearestName;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The stand-ins and waivers of an instance, by the name or record type of what they replace. */
public final class StandIns {

  private static final StandIn WAIVED = run -> {};

  /** A flow or action of another application need not be loaded. */
  private static final Pattern API_NAME = Pattern.compile("(global|sn_\\w+|x_\\w+)\\.\\w+");

  private final Platform platform;
  private final Set<String> known = new TreeSet<>();
  private final Map<String, StandIn> given = new HashMap<>();

  public StandIns(Platform platform) {
    this.platform = platform;
  }

  /** Makes names ones that a test may use. */
  public void allow(String... names) {
    known.addAll(List.of(names));
  }

  public void add(String name, StandIn standIn) {
    put(name, standIn);
    platform.assume("A stand-in takes the place of '" + name + "'.");
  }

  public void waive(String name) {
    if (!UnappliedSettings.isName(name)) {
      put(name, WAIVED);
    }
    platform.unapplied().waive(name);
    platform.assume("'" + name + "' is waived: it does not run.");
  }

  private void put(String name, StandIn standIn) {
    if (!known.contains(name) && !API_NAME.matcher(name).matches()) {
      throw new IllegalArgumentException(
          "No flow, action or other logic that is loaded is named '%s'.%s Use removeRule for a business rule, and unschedule for a job."
              .formatted(
                  name,
                  NearestName.to(name, known)
                      .map(near -> " The nearest is '" + near + "'.")
                      .orElse("")));
    }
    given.put(name, standIn);
  }

  /** Returns the stand-in or waiver for the first of these names that has one. */
  public @Nullable StandIn find(String... names) {
    return given.isEmpty()
        ? null
        : Stream.of(names).map(given::get).filter(Objects::nonNull).findFirst().orElse(null);
  }

  /** Tells whether a test has settled what becomes of some logic. */
  public boolean covers(UnrunLogic logic) {
    return find(logic) != null;
  }

  boolean isWaived(UnrunLogic logic) {
    return isWaiver(find(logic));
  }

  boolean isWaiver(@Nullable StandIn standIn) {
    return WAIVED.equals(standIn);
  }

  private @Nullable StandIn find(UnrunLogic logic) {
    return find(
        logic.name(),
        logic.trigger() instanceof UnrunLogic.OnCall call ? call.apiName() : "",
        logic.type());
  }

  /** Returns what takes the place of logic whose trigger holds, or fails the test. */
  public StandIn require(UnrunLogic logic) {
    StandIn standIn = find(logic);
    if (standIn == null) {
      Path file = logic.place().file();
      throw failure(
          "The %s (%s), which acts %s,"
              .formatted(
                  logic,
                  file == null ? "declared" : file.getFileName() + ":" + logic.place().line(),
                  logic.trigger()),
          logic.problem(),
          logic.trigger() instanceof UnrunLogic.OnTable on && on.operations().contains("access")
              ? logic.type()
              : logic.name());
    }
    return standIn;
  }

  /** Returns the failure for logic that has no stand-in. */
  public RuntimeException failure(String what, String problem, String name) {
    String literal = JsonText.compact(name);
    return platform.notModelled(
        what,
        (problem.isEmpty() ? "" : problem.replaceFirst("\\.$", "") + ". ")
            + "Write what it does in sn.standIn(%s, run -> {}), or go without it: sn.waive(%s)."
                .formatted(literal, literal));
  }

  /** Runs a stand-in, and returns its outputs. */
  public Map<String, @Nullable Object> run(
      StandIn standIn, String name, @Nullable GlideRecord record, Map<String, ?> inputs) {
    var run = new StandInRun(record, inputs);
    if (!isWaiver(standIn)) {
      platform.journal().note("The stand-in for '" + name + "' runs");
      standIn.run(run);
    }
    return run.outputs();
  }

  /** Runs a stand-in for a row that is stored already, and saves what it sets. */
  void runOnStored(StandIn standIn, String name, @Nullable StoredRow row) {
    runOnStored(standIn, name, row, Map.of());
  }

  /** As {@link #runOnStored(StandIn, String, StoredRow)}, with inputs. Returns the outputs. */
  public Map<String, @Nullable Object> runOnStored(
      StandIn standIn, String name, @Nullable StoredRow row, Map<String, ?> inputs) {
    StoredRow latest = row == null ? null : platform.db().get(row.table(), row.sysId());
    GlideRecord record =
        row == null ? null : GlideRecord.at(platform, requireNonNullElse(latest, row));
    Map<String, @Nullable Object> outputs = run(standIn, name, record, inputs);
    if (record != null && latest != null && record.changes()) {
      record.update();
    }
    return outputs;
  }
}
