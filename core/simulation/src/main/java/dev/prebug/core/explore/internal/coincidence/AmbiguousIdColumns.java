package dev.prebug.core.explore.internal.coincidence;

import dev.prebug.core.data.Dataset;
import dev.prebug.core.data.internal.ids.IdColumn;
import dev.prebug.core.data.internal.ids.IdProfile;
import dev.prebug.core.explore.internal.model.DataColumn;
import dev.prebug.support.Wording;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Id columns that the data cannot tell apart, and the ways in which they may really be related. */
final class AmbiguousIdColumns {
  static final int MOST_READINGS = 16;

  private final Set<DataColumn> columns;
  private final Map<DataColumn, String> sources;
  private final Map<DataColumn, List<DataColumn>> targets;

  /**
   * One way to assign each column to a series of ids.
   *
   * @param guesses what had to be assumed for it
   */
  record Reading(Map<DataColumn, String> series, List<String> guesses) {
    List<String> names() {
      return series.values().stream().distinct().toList();
    }

    Reading plus(DataColumn column, String name, List<String> moreGuesses) {
      Map<DataColumn, String> more = new LinkedHashMap<>(series);
      more.put(column, name);
      List<String> all = new ArrayList<>(guesses);
      all.addAll(moreGuesses);
      return new Reading(more, all);
    }
  }

  private AmbiguousIdColumns(
      Set<DataColumn> columns,
      Map<DataColumn, String> sources,
      Map<DataColumn, List<DataColumn>> targets) {
    this.columns = columns;
    this.sources = sources;
    this.targets = targets;
  }

  /** The columns with a declared source always form one set, even if their values never agree. */
  static List<AmbiguousIdColumns> in(Dataset data, Map<DataColumn, String> sources) {
    IdProfile profile =
        IdProfile.of(
            data.tables().stream()
                .map(table -> new IdProfile.Input(table.name(), table.columns(), table::values))
                .toList());
    List<Set<DataColumn>> sets = new ArrayList<>();
    Map<DataColumn, List<DataColumn>> targets = new LinkedHashMap<>();
    join(sets, List.copyOf(sources.keySet()));
    profile.twins().forEach(twins -> join(sets, named(twins.columns())));
    for (IdProfile.Reference reference : profile.references()) {
      DataColumn from = DataColumn.of(reference.from());
      List<DataColumn> found = named(reference.targets());
      targets.put(from, found);
      if (found.size() > 1) {
        List<DataColumn> all = new ArrayList<>(found);
        all.add(from);
        join(sets, all);
      }
    }
    return sets.stream().map(set -> new AmbiguousIdColumns(set, sources, targets)).toList();
  }

  /** Returns the readings, or just more than {@link #MOST_READINGS} of them if there are many. */
  List<Reading> readings() {
    Reading known = new Reading(Map.of(), List.of());
    List<DataColumn> open = new ArrayList<>();
    for (DataColumn column : columns) {
      if (sources.containsKey(column)) {
        known = known.plus(column, sources.get(column), List.of());
      } else if (choicesFor(column).isEmpty()) {
        known = known.plus(column, column.toString(), List.of(column + " is a series of its own"));
      } else {
        open.add(column);
      }
    }
    List<Reading> readings = List.of(known);
    for (DataColumn column : open) {
      readings =
          readings.stream()
              .flatMap(reading -> extend(reading, column).stream())
              .limit(MOST_READINGS + 1)
              .toList();
    }
    return readings.stream().map(this::withFollowers).toList();
  }

  @Override
  public String toString() {
    return Wording.list(columns);
  }

  private List<Reading> extend(Reading reading, DataColumn reference) {
    Map<String, DataColumn> bySeries = new LinkedHashMap<>();
    for (DataColumn target : choicesFor(reference)) {
      bySeries.putIfAbsent(reading.series().getOrDefault(target, target.toString()), target);
    }
    return bySeries.entrySet().stream()
        .map(
            choice ->
                reading.plus(
                    reference,
                    choice.getKey(),
                    bySeries.size() == 1
                        ? List.of()
                        : List.of(reference + " refers to " + choice.getValue())))
        .toList();
  }

  /** A column that others refer to is a key here, whatever its own values resolve in. */
  private List<DataColumn> choicesFor(DataColumn column) {
    boolean isKey =
        columns.stream()
            .map(other -> targets.getOrDefault(other, List.of()))
            .anyMatch(found -> found.size() > 1 && found.contains(column));
    return isKey
        ? List.of()
        : targets.getOrDefault(column, List.of()).stream().filter(columns::contains).toList();
  }

  /** A plain foreign key changes with its target, or the producer's own joins would break. */
  private Reading withFollowers(Reading reading) {
    Map<DataColumn, String> series = new LinkedHashMap<>(reading.series());
    int before;
    do {
      before = series.size();
      targets.forEach(
          (from, found) -> {
            if (found.size() == 1 && series.containsKey(found.get(0))) {
              series.putIfAbsent(from, series.get(found.get(0)));
            }
          });
    } while (series.size() > before);
    return new Reading(series, reading.guesses());
  }

  private static void join(List<Set<DataColumn>> sets, List<DataColumn> related) {
    Set<DataColumn> joined = new LinkedHashSet<>();
    sets.stream().filter(set -> !Collections.disjoint(set, related)).forEach(joined::addAll);
    sets.removeIf(set -> !Collections.disjoint(set, related));
    joined.addAll(related);
    if (!joined.isEmpty()) {
      sets.add(joined);
    }
  }

  private static List<DataColumn> named(List<IdColumn> columns) {
    return columns.stream().map(DataColumn::of).toList();
  }
}
