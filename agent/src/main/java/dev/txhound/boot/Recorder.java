package dev.txhound.boot;

import dev.txhound.config.Options;
import dev.txhound.log.Console;
import dev.txhound.log.LogRecord;
import dev.txhound.log.LogWriter;
import dev.txhound.log.Problems;
import dev.txhound.log.Version;
import dev.txhound.rules.Cancellations;
import dev.txhound.rules.Findings;
import dev.txhound.rules.Gate;
import dev.txhound.rules.Rules;
import dev.txhound.track.Tracker;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Moves what has been gathered to the log and the console. The housekeeper's thread calls it. */
final class Recorder {
  private static final long BYTES_PER_SECOND_OF_PAUSE = 64 * 1024;
  private static final long LONGEST_PAUSE_SECONDS = 60;
  private static final Duration CONSOLE_PATIENCE = Duration.ofSeconds(3);

  private final Options options;
  private final Problems problems;
  private final Tracker tracker;
  private final Findings findings;
  private final Cancellations cancellations;
  private final Gate gate;
  private final Console console = new Console(new AgentThreads("txhound-console"));
  private final LogWriter log;
  private long totalsWrittenNanos = System.nanoTime();

  Recorder(Options options, Problems problems, Tracker tracker, Rules rules) {
    this.options = options;
    this.problems = problems;
    this.tracker = tracker;
    this.findings = rules.findings;
    this.cancellations = rules.cancellations;
    this.gate = rules.gate;
    this.log = new LogWriter(options.dir(), problems);
  }

  void open() {
    log.add(
        new LogRecord(LogRecord.START)
            .with("version", Version.current())
            .with("java", Runtime.version().feature())
            .with("mode", options.mode()));
  }

  void record() {
    announce();
    // Totals wait in their counters while the disk is full, and come less often as the log grows.
    long pauseSeconds =
        Math.min(LONGEST_PAUSE_SECONDS, 1 + log.writtenBytes() / BYTES_PER_SECOND_OF_PAUSE);
    if (!log.isBehind()
        && System.nanoTime() - totalsWrittenNanos >= TimeUnit.SECONDS.toNanos(pauseSeconds)) {
      writeTotals();
    }
  }

  void close() throws InterruptedException {
    announce();
    writeTotals();
    log.add(new LogRecord(LogRecord.END));
    log.flush();
    problems.drainTo(console::show);
    String failure = gate.failureOfRun();
    if (failure != null) {
      console.print(failure);
    }
    console.close(CONSOLE_PATIENCE);
  }

  private void announce() {
    Consumer<LogRecord> both =
        record -> {
          log.add(record);
          console.show(record);
        };
    findings.announceTo(both);
    problems.drainTo(both);
    log.flush();
  }

  private void writeTotals() {
    totalsWrittenNanos = System.nanoTime();
    findings.drainRepeatsTo(log::add);
    tracker.drainTo(log::add);
    cancellations.drainTo(log::add);
    log.flush();
  }
}
