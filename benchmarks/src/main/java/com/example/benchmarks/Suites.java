package com.example.benchmarks;

import static java.util.Objects.requireNonNull;

import com.example.demo.Database;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Runs one suite and prints its table. The variants take turns, and each figure is the median of
 * the rounds.
 */
public final class Suites {
  private static final List<Variant> WITH_AND_WITHOUT = List.of(Variant.NONE, Variant.TXHOUND);
  private static final int MANY_THREADS = 10;

  private final int rounds;

  private Suites(int rounds) {
    this.rounds = rounds;
  }

  public static void main(String[] args) throws Exception {
    Suites suites = new Suites(Integer.parseInt(args[1]));
    String suite = args[0];
    switch (suite) {
      case "hooks" -> suites.hooks();
      case "scale" -> suites.scale();
      case "peers" -> suites.peers();
      default ->
          throw new IllegalArgumentException(
              "-Dsuite must be hooks, scale or peers, and not " + suite);
    }
  }

  private void hooks() throws Exception {
    for (String method :
        List.of(
            "socketOutsideTransaction",
            "handOffOutsideTransaction",
            "statement",
            "commit",
            "repeatedFinding")) {
      for (int threads : List.of(1, MANY_THREADS)) {
        print(
            method + ", threads " + threads,
            "us",
            "B",
            WITH_AND_WITHOUT,
            Measurement.of(method, threads, Map.of()));
      }
    }
  }

  private void scale() throws Exception {
    print(
        "transaction",
        "us",
        "B",
        WITH_AND_WITHOUT,
        Measurement.of("transaction", 1, Map.of("depth", 20)));
    print(
        "transaction, threads 10",
        "us",
        "B",
        WITH_AND_WITHOUT,
        Measurement.of("transaction", MANY_THREADS, Map.of("depth", 20)));
    for (String tenfold : List.of("connections", "sites", "depth")) {
      Map<String, Integer> parameters = new HashMap<>(Map.of("depth", 20));
      parameters.put(tenfold, 200);
      print(
          "transaction, " + tenfold + " 200",
          "us",
          "B",
          WITH_AND_WITHOUT,
          Measurement.of("transaction", 1, parameters));
    }
    for (int depth : List.of(20, 200)) {
      print(
          "repeatedFinding, depth " + depth,
          "us",
          "B",
          WITH_AND_WITHOUT,
          Measurement.of("repeatedFinding", 1, Map.of("depth", depth)));
    }
  }

  private void peers() throws Exception {
    List<Variant> all = List.of(Variant.values());
    List<Variant> agents = List.of(Variant.NONE, Variant.TXHOUND, Variant.OPENTELEMETRY);
    Map<String, Integer> deep = Map.of("depth", 100, "sites", 1);
    try (Database database =
        Database.start(System.getProperty("database"), Path.of("").toAbsolutePath())) {
      String postgres = "-D" + Stock.URL_PROPERTY + "=" + database.url();
      print("start-up", "CPU ms", "MB", agents, Measurement.ofStart(postgres));
      print("H2 transaction", "us", "B", all, Measurement.of("transaction", 1, deep));
      print(
          "PostgreSQL transaction",
          "us",
          "B",
          all,
          Measurement.of("transaction", 1, deep, postgres));
      print(
          "socket round trip",
          "us",
          "B",
          agents,
          Measurement.of("socketOutsideTransaction", 1, Map.of()));
    }
  }

  private void print(
      String title,
      String firstUnit,
      String secondUnit,
      List<Variant> variants,
      Measurement measurement)
      throws Exception {
    Map<Variant, List<double[]>> taken = new EnumMap<>(Variant.class);
    for (int round = 0; round < rounds; round++) {
      for (Variant variant : variants) {
        taken.computeIfAbsent(variant, first -> new ArrayList<>()).add(measurement.take(variant));
      }
    }
    List<double[]> plain = requireNonNull(taken.get(Variant.NONE));
    taken.forEach(
        (variant, figures) ->
            System.out.printf(
                Locale.ROOT,
                "%-38s %-14s %9.2f %-6s %5.2fx %9.1f %-2s %+9.1f%n",
                title,
                variant.name().toLowerCase(Locale.ROOT),
                median(figures, 0),
                firstUnit,
                median(figures, 0) / median(plain, 0),
                median(figures, 1),
                secondUnit,
                median(figures, 1) - median(plain, 1)));
  }

  private static double median(List<double[]> figures, int which) {
    double[] sorted = figures.stream().mapToDouble(pair -> pair[which]).sorted().toArray();
    return (sorted[sorted.length / 2] + sorted[(sorted.length - 1) / 2]) / 2;
  }
}
