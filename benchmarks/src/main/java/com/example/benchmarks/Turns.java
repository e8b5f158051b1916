package com.example.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/**
 * Times the variants in turns of a few milliseconds, so that a busy machine slows them all alike.
 * One after another, they differ by more than an agent costs.
 *
 * <p>The turns go on until the JIT compilers have come to rest, and the last ones count.
 */
final class Turns {
  private static final int TURN_MILLIS = 15;
  private static final int COUNTED_TURNS = 40;
  private static final int MOST_SECONDS = 40;

  /** The share of the counted turns' time that a JVM at rest may work between its own. */
  private static final double AT_REST = 0.04;

  private record Lap(long startNanos, List<Contender.Turn> turns) {
    double micros(int variant) {
      return turns.get(variant).micros();
    }
  }

  private Turns() {}

  /** For each variant, the microseconds of one operation and their ratio to the first variant's. */
  static List<double[]> take(List<Variant> variants, Shape shape, List<String> flags)
      throws IOException {
    List<Contender> contenders = new ArrayList<>();
    List<Lap> laps;
    try {
      for (Variant variant : variants) {
        Contender contender = new Contender(variant, shape, flags);
        contenders.add(contender);
        if (shape.has(Shape.Trait.POSTGRES)) {
          // One at a time, since each makes the table anew in the database that they share.
          contender.run(1);
        }
      }
      for (Contender contender : contenders) {
        contender.awaitReady();
      }
      laps = lapsAtRest(contenders);
    } finally {
      for (Contender contender : contenders) {
        contender.close();
      }
    }
    return IntStream.range(0, variants.size())
        .mapToObj(
            i ->
                new double[] {
                  Table.median(laps.stream().mapToDouble(lap -> lap.micros(i))),
                  Table.median(laps.stream().mapToDouble(lap -> lap.micros(i) / lap.micros(0)))
                })
        .toList();
  }

  private static List<Lap> lapsAtRest(List<Contender> contenders) throws IOException {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(MOST_SECONDS);
    List<Lap> laps = new ArrayList<>();
    while (laps.size() < COUNTED_TURNS || (!areAtRest(laps) && System.nanoTime() - deadline < 0)) {
      Lap lap = new Lap(System.nanoTime(), new ArrayList<>());
      for (Contender contender : contenders) {
        lap.turns.add(contender.run(TURN_MILLIS));
      }
      laps.add(lap);
      if (laps.size() > COUNTED_TURNS) {
        laps.remove(0);
      }
    }
    return laps;
  }

  private static boolean areAtRest(List<Lap> laps) {
    double mostNanos = AT_REST * (System.nanoTime() - laps.get(0).startNanos);
    for (int i = 0; i < laps.get(0).turns.size(); i++) {
      int variant = i;
      if (laps.stream().mapToLong(lap -> lap.turns.get(variant).backgroundNanos()).sum()
          > mostNanos) {
        return false;
      }
    }
    return true;
  }
}
