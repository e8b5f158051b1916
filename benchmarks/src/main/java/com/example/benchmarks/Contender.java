package com.example.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import com.sun.management.OperatingSystemMXBean;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/** A JVM that does one kind of work for as long as it is told to, and otherwise stands still. */
public final class Contender implements AutoCloseable {
  static final String CONNECTIONS_PROPERTY = "benchmark.connections";
  static final String WARM_UP_PROPERTY = "benchmark.warmUpSeconds";

  /** Otherwise the JVM that allocates least is still paying for new pages when it is timed. */
  private static final List<String> TOUCHED_HEAP =
      List.of("-Xms192m", "-Xmn96m", "-XX:+AlwaysPreTouch");

  private final Process process;
  private final BufferedReader answers;
  private final Variant variant;
  private final Shape shape;
  private long operations;

  /**
   * @param micros of one operation
   * @param backgroundNanos the CPU time that the JVM took between its last turn and this one
   */
  record Turn(double micros, long backgroundNanos) {}

  /** Returns at once, so that the JVMs start and warm up side by side. */
  Contender(Variant variant, Shape shape, List<String> flags) throws IOException {
    this.variant = variant;
    this.shape = shape;
    List<String> all = new ArrayList<>(flags);
    all.addAll(TOUCHED_HEAP);
    process = (attaches() ? Variant.NONE : variant).start(all, Contender.class, shape.name());
    answers = new BufferedReader(new InputStreamReader(process.getInputStream(), UTF_8));
  }

  private boolean attaches() {
    return variant == Variant.TXHOUND
        && (shape.has(Shape.Trait.ATTACHED) || Boolean.getBoolean("attach"));
  }

  void awaitReady() throws IOException {
    run(1);
    if (attaches()) {
      AgentLog.attach(process.pid());
      operations = 0;
    }
  }

  Turn run(int millis) throws IOException {
    process.getOutputStream().write((millis + "\n").getBytes(UTF_8));
    process.getOutputStream().flush();
    String answer = answers.readLine();
    if (answer == null) {
      throw new IOException("a JVM has failed; see " + Variant.ERRORS.getAbsolutePath());
    }
    String[] figures = answer.split(" ", 3);
    operations += Long.parseLong(figures[1]);
    return new Turn(Double.parseDouble(figures[0]), Long.parseLong(figures[2]));
  }

  @Override
  public void close() throws IOException {
    process.getOutputStream().close();
    process.onExit().join();
    AgentLog.require(
        variant,
        shape.has(Shape.Trait.NO_TRANSACTION) ? 0 : operations,
        shape.has(Shape.Trait.VIOLATES));
  }

  public static void main(String[] args) throws Exception {
    PrintStream answers = System.out;
    System.setOut(System.err);
    Callable<Integer> operation = prepare(Shape.valueOf(args[0]));
    BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    // The frames are paid for once, and not by each operation.
    Work.beneath(
        100,
        () -> {
          warmUp(operation);
          long rested = system.getProcessCpuTime();
          for (String millis; (millis = orders.readLine()) != null; ) {
            long backgroundNanos = system.getProcessCpuTime() - rested;
            answers.println(time(operation, Long.parseLong(millis)) + " " + backgroundNanos);
            rested = system.getProcessCpuTime();
          }
          return 0;
        });
    System.exit(0);
  }

  private static Callable<Integer> prepare(Shape shape) throws Exception {
    ((Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME)).setLevel(Level.WARN);
    Stock stock = new Stock();
    stock.connections = Integer.getInteger(CONNECTIONS_PROPERTY, 10);
    stock.fill();
    return shape.preparation.prepare(stock);
  }

  /** Until the JIT compiler would take up a method that each operation calls once. */
  private static void warmUp(Callable<Integer> operation) throws Exception {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(Long.getLong(WARM_UP_PROPERTY, 4));
    for (int i = 0; i < 15_000 && System.nanoTime() - deadline < 0; i++) {
      operation.call();
    }
  }

  /** The microseconds of one, and how many there were. */
  private static String time(Callable<Integer> operation, long millis) throws Exception {
    long start = System.nanoTime();
    long done = 0;
    do {
      // Quick work is done in ever longer runs, so that the clock is no part of it.
      for (long left = 1 + Math.min(done / 4, 50); left > 0; left--, done++) {
        operation.call();
      }
    } while (System.nanoTime() - start < TimeUnit.MILLISECONDS.toNanos(millis));
    return (System.nanoTime() - start) / 1000.0 / done + " " + done;
  }
}
