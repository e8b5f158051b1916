package com.example.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** Two figures from one fresh JVM. */
@FunctionalInterface
interface Measurement {
  double[] take(Variant variant) throws IOException, InterruptedException, RunnerException;

  /**
   * Microseconds between two finished operations, over all threads, and bytes allocated for each.
   */
  static Measurement of(
      String method, int threads, Map<String, Integer> parameters, String... flags) {
    return variant -> {
      List<String> all = new ArrayList<>(variant.flags());
      all.addAll(List.of(flags));
      all.add("-Xmx512m");
      ChainedOptionsBuilder options =
          new OptionsBuilder()
              .include("Work\\." + method + "$")
              .threads(threads)
              .forks(1)
              .mode(Mode.Throughput)
              .timeUnit(TimeUnit.MICROSECONDS)
              .warmupIterations(1)
              // Many busy threads leave the compiler a small share of the CPU.
              .warmupTime(TimeValue.seconds(threads == 1 ? 6 : 20))
              .measurementIterations(2)
              .measurementTime(TimeValue.seconds(1))
              .addProfiler(GCProfiler.class)
              .jvmArgs(all.toArray(String[]::new))
              .shouldFailOnError(true)
              .output("jmh.log");
      parameters.forEach((name, value) -> options.param(name, value.toString()));
      RunResult result = new Runner(options.build()).runSingle();
      // A second's worth, of the two that were measured. A statement leaves its transaction open.
      long transactions =
          method.endsWith("OutsideTransaction")
              ? 0
              : method.equals("statement")
                  ? 1
                  : (long) (result.getPrimaryResult().getScore() * 1e6);
      AgentLog.require(variant, transactions, method.equals("repeatedFinding"));
      return new double[] {
        1 / result.getPrimaryResult().getScore(),
        requireNonNull(result.getSecondaryResults().get("gc.alloc.rate.norm")).getScore()
      };
    };
  }

  /** CPU milliseconds and peak megabytes, up to the first answered request. */
  static Measurement ofStart(String databaseFlag) {
    return variant -> figuresOf(variant, List.of(databaseFlag), Service.class);
  }

  /**
   * The megabytes of live heap that some work needs, twice: for their ratio and their difference.
   */
  static Measurement ofHeap(Heap.Load load) {
    return variant -> {
      double megabytes = figuresOf(variant, List.of(), Heap.class, load.name())[0];
      return new double[] {megabytes, megabytes};
    };
  }

  private static double[] figuresOf(
      Variant variant, List<String> flags, Class<?> main, String... arguments)
      throws IOException, InterruptedException {
    Process jvm = variant.start(flags, main, arguments);
    String figures = new String(jvm.getInputStream().readAllBytes(), UTF_8);
    if (jvm.waitFor() != 0) {
      throw new IOException("a JVM has failed; see " + Variant.ERRORS.getAbsolutePath());
    }
    AgentLog.require(variant, 1, main == Heap.class);
    return Stream.of(figures.strip().split(" ", 2)).mapToDouble(Double::parseDouble).toArray();
  }
}
