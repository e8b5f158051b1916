package com.example.benchmarks;

import com.example.demo.Database;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs one suite. */
public final class Suites {
  private static final List<Variant> WITH_AND_WITHOUT = List.of(Variant.NONE, Variant.TXHOUND);
  private static final boolean OTEL = Boolean.getBoolean("otel");
  private static final List<Variant> PEERS =
      OTEL ? List.of(Variant.values()) : List.of(Variant.NONE, Variant.TXHOUND, Variant.P6SPY);
  private static final int MANY_THREADS = 10;

  private final Table table;

  private Suites(int rounds) {
    this.table = new Table(rounds);
  }

  public static void main(String[] args) throws Exception {
    Suites suites = new Suites(Integer.parseInt(args[1]));
    String suite = args[0];
    switch (suite) {
      case "hooks" -> suites.hooks();

      case "scale" -> suites.scale();
      case "work" -> suites.work(args[2]);
      case "memory" -> suites.memory();
      default ->
          throw new IllegalArgumentException(
              "-Dsuite must be work, hooks, scale or memory, and not " + suite);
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
        table.print(
            method + ", threads " + threads,
            "us",
            "B",
            WITH_AND_WITHOUT,
            Measurement.of(method, threads, Map.of()));
      }
    }
  }

  private void scale() throws Exception {
    table.print(
        "transaction",
        "us",
        "B",
        WITH_AND_WITHOUT,
        Measurement.of("transaction", 1, Map.of("depth", 20)));
    table.print(
        "transaction, threads 10",
        "us",
        "B",
        WITH_AND_WITHOUT,
        Measurement.of("transaction", MANY_THREADS, Map.of("depth", 20)));
    for (String tenfold : List.of("connections", "sites", "depth")) {
      Map<String, Integer> parameters = new HashMap<>(Map.of("depth", 20));
      parameters.put(tenfold, 200);
      table.print(
          "transaction, " + tenfold + " 200",
          "us",
          "B",
          WITH_AND_WITHOUT,
          Measurement.of("transaction", 1, parameters));
    }
    for (int depth : List.of(20, 200)) {
      table.print(
          "repeatedFinding, depth " + depth,
          "us",
          "B",
          WITH_AND_WITHOUT,
          Measurement.of("repeatedFinding", 1, Map.of("depth", depth)));
    }
    // Unlike H2's driver, pgjdbc cancels each statement that it closes.
    try (Database database = startPostgres()) {
      for (int connections : List.of(10, 100)) {
        table.printTurns(
            "PostgreSQL, connections " + connections,
            WITH_AND_WITHOUT,
            Shape.POSTGRES,
            List.of(flagFor(database), "-D" + Contender.CONNECTIONS_PROPERTY + "=" + connections));
      }
    }
  }

  private void memory() throws Exception {
    for (Heap.Load load : Heap.Load.values()) {
      if (load.needsVirtualThreads() && Runtime.version().feature() < 21) {
        System.out.println(load + " needs JDK 21 or newer");
      } else {
        table.print(load.toString(), "MB", "MB", WITH_AND_WITHOUT, Measurement.ofHeap(load));
      }
    }
  }

  private void work(String rows) throws Exception {
    if ("START".matches(rows)) {
      try (Database database = startPostgres()) {
        List<Variant> agents =
            OTEL ? List.of(Variant.NONE, Variant.TXHOUND, Variant.OPENTELEMETRY) : WITH_AND_WITHOUT;
        table.print("START", "CPU ms", "MB", agents, Measurement.ofStart(flagFor(database)));
      }
    }
    for (Shape shape : Shape.values()) {
      if (!shape.name().matches(rows)) {
        continue;
      }
      if (shape.has(Shape.Trait.JAVA_21) && Runtime.version().feature() < 21) {
        System.out.println(shape + " needs JDK 21 or newer");
        continue;
      }
      try (Database database = shape.has(Shape.Trait.POSTGRES) ? startPostgres() : null) {
        List<Variant> variants = shape.has(Shape.Trait.PEERS) ? PEERS : WITH_AND_WITHOUT;
        table.printTurns(shape.name(), variants, shape, flagsFor(shape, database));
      }
    }
  }

  private static List<String> flagsFor(Shape shape, @Nullable Database database)
      throws IOException {
    List<String> flags = new ArrayList<>();
    if (database != null) {
      flags.add(flagFor(database));
    }
    if (shape.has(Shape.Trait.ALLOWS)) {
      flags.add("-Dtxhound.allow=localhost,127.0.0.1");
    }
    String mode =
        shape.has(Shape.Trait.BLOCKS)
            ? "block"
            : shape.has(Shape.Trait.FAILS) ? "fail" : System.getProperty("mode", "");
    // A call that is blocked leaves nothing to time.
    boolean wouldBeBlocked = mode.equals("block") && shape.has(Shape.Trait.VIOLATES);
    if (wouldBeBlocked || shape.has(Shape.Trait.BASELINE) || Boolean.getBoolean("baseline")) {
      List<String> briefly = new ArrayList<>(flags);
      briefly.add("-D" + Contender.WARM_UP_PROPERTY + "=0");
      try (Contender first = new Contender(Variant.TXHOUND, shape, briefly)) {
        first.awaitReady();
        first.run(1);
      }
      flags.add("-Dtxhound.baseline=" + AgentLog.baseline());
    }
    if (!mode.isEmpty()) {
      flags.add("-Dtxhound.mode=" + mode);
    }
    return flags;
  }

  private static Database startPostgres() throws IOException, SQLException {
    return Database.start(System.getProperty("database"), Path.of("").toAbsolutePath());
  }

  private static String flagFor(Database database) {
    return "-D" + Stock.URL_PROPERTY + "=" + database.url();
  }
}
