package dev.txhound.instrument.boot;

import dev.txhound.instrument.probe.Rules;
import dev.txhound.log.Labels;
import dev.txhound.log.LogRecord;
import dev.txhound.log.LogWriter;
import dev.txhound.log.Problems;
import dev.txhound.log.field.AcceptedFields;
import dev.txhound.log.field.EndFields;
import dev.txhound.support.config.CurrentOptions;
import dev.txhound.watch.finding.Finding;
import dev.txhound.watch.live.DrySpells;
import dev.txhound.watch.track.SiteTotals;
import dev.txhound.watch.track.Tracker;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The thread that writes the log. It takes figures out of their counters only when the disk takes
 * them too.
 */
final class Recorder extends PeriodicThread {
  private static final long BYTES_PER_SECOND_OF_PAUSE = 64 * 1024;
  private static final long LONGEST_PAUSE_SECONDS = 60;

  private final CurrentOptions options;
  private final String program;
  private final Tracker tracker;
  private final Rules rules;
  private final DrySpells drySpells;
  private final Set<String> writtenAcceptances = new HashSet<>();

  /** Made on this thread, and not before the host's main. */
  private volatile @Nullable LogWriter log;

  private long totalsWrittenNanos = System.nanoTime();

  Recorder(
      CurrentOptions options,
      String program,
      Tracker tracker,
      Rules rules,
      DrySpells drySpells,
      Problems problems) {
    super("txhound-log", 100, problems);
    this.options = options;
    this.program = program;
    this.tracker = tracker;
    this.rules = rules;
    this.drySpells = drySpells;
  }

  @Nullable LogWriter log() {
    return log;
  }

  private LogWriter opened() {
    LogWriter writer = log;
    if (writer == null) {
      writer = new LogWriter(options, problems, Labels.of(options.get().service(), program));
      log = writer;
    }
    writer.flush();
    return writer;
  }

  @Override
  void round() {
    LogWriter writer = opened();
    // Totals come less often as the log grows.
    long pauseSeconds =
        Math.min(LONGEST_PAUSE_SECONDS, 1 + writer.writtenBytes() / BYTES_PER_SECOND_OF_PAUSE);
    write(
        writer,
        System.nanoTime() - totalsWrittenNanos >= TimeUnit.SECONDS.toNanos(pauseSeconds),
        false);
  }

  @Override
  void lastRound() {
    LogWriter writer = opened();
    write(writer, true, true);
    writer.add(new LogRecord<>(EndFields.TYPE));
    writer.flush();
  }

  private void write(LogWriter writer, boolean withTotals, boolean isLastTime) {
    for (Finding finding : rules.findings.all()) {
      if (!writer.isRefused() && (finding.isNews() || (withTotals && finding.hasRepeats()))) {
        finding.drainTo(writer);
      }
    }
    if (writer.isRefused()) {
      return;
    }
    Consumer<LogRecord<?>> sink = writer::add;
    writer.addNews();
    drySpells.drainTo(sink);
    if (withTotals) {
      totalsWrittenNanos = System.nanoTime();
      for (SiteTotals site : tracker.sites()) {
        site.drainTo(sink);
      }
      tracker.pools.drainTo(sink, isLastTime);
      tracker.declared.drainTo(sink);
      writeAcceptances(sink);
      rules.cancellations.drainTo(sink);
    }
    writer.flush();
  }

  private void writeAcceptances(Consumer<LogRecord<?>> sink) {
    for (Map.Entry<String, String> one : rules.stacks.origins().acceptances.reasons().entrySet()) {
      if (writtenAcceptances.add(one.getKey())) {
        sink.accept(
            new LogRecord<>(AcceptedFields.TYPE)
                .with(AcceptedFields.PLACE, one.getKey())
                .with(AcceptedFields.REASON, one.getValue()));
      }
    }
  }
}
