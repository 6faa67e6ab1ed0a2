package dev.prebug.core.explore;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * One question to ask of a history: does a run agree with the one that is taken as right? For the
 * invariants and for idempotence, the two are the same run.
 */
record Probe(Kind kind, Variant expected, Variant actual) {
  /** Returns every question that an integration allows, the plainest first. */
  static List<Probe> all(Integration integration, List<Duration> delays, boolean faults) {
    List<Probe> probes = new ArrayList<>();
    List<Variant> prompt = integration.paths.stream().map(Variant::prompt).toList();
    prompt.forEach(run -> probes.add(new Probe(Kind.INVARIANT, run, run)));
    prompt.stream().skip(1).forEach(run -> probes.add(new Probe(Kind.PARITY, prompt.get(0), run)));
    prompt.forEach(run -> probes.add(new Probe(Kind.IDEMPOTENCE, run, run)));
    for (Variant run : prompt) {
      if (run.path().takesMessages()) {
        delays.forEach(delay -> probes.add(late(run.path(), delay)));
      }
      if (faults) {
        probes.add(new Probe(Kind.FAULT, run, new Variant(run.path(), Duration.ZERO, true, 0)));
      }
    }
    return probes;
  }

  static Probe late(SyncPath path, Duration delay) {
    return new Probe(Kind.LATENESS, Variant.prompt(path), new Variant(path, delay, false, 0));
  }

  static Probe twice(SyncPath path) {
    return new Probe(
        Kind.NONDETERMINISM, Variant.prompt(path), new Variant(path, Duration.ZERO, false, 1));
  }
}
