package dev.txhound.instrument.boot;

import dev.txhound.instrument.probe.Listeners;
import dev.txhound.instrument.probe.Rules;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.instrument.weave.SelfTest;
import dev.txhound.instrument.weave.Weaving;
import dev.txhound.watch.export.LoggerExport;
import dev.txhound.watch.live.DrySpells;
import dev.txhound.watch.live.Holders;
import dev.txhound.watch.track.Hold;
import dev.txhound.watch.track.Tracker;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The thread that looks at open transactions and pools, and tells the console. No disk can stall
 * it.
 */
final class Inspector extends PeriodicThread {
  /** The longest that a stalled disk or console may hold up the JVM's exit. */
  static final long EXIT_PATIENCE_MILLIS = 5000;

  private static final int ROUNDS_PER_SECOND = 10;

  private final Tracker tracker;
  private final Rules rules;
  private final Holders holders;
  private final DrySpells drySpells;
  private final Recorder recorder;
  private final Listeners listeners;
  private final Weaving weaving;
  private final SelfTest selfTest;
  private final Console console;
  private final @Nullable LoggerThread logger;
  private int shownProblems;
  private int rounds;

  Inspector(
      Tracker tracker,
      Rules rules,
      Holders holders,
      DrySpells drySpells,
      Recorder recorder,
      Listeners listeners,
      Weaving weaving,
      SelfTest selfTest) {
    super("txhound", 1000 / ROUNDS_PER_SECOND, recorder.problems);
    this.tracker = tracker;
    this.rules = rules;
    this.holders = holders;
    this.drySpells = drySpells;
    this.recorder = recorder;
    this.listeners = listeners;
    this.weaving = weaving;
    this.selfTest = selfTest;
    this.console = new Console(problems);
    console.start();
    LoggerExport export = rules.exports == null ? null : rules.exports.logger;
    this.logger = export == null ? null : new LoggerThread(export, problems);
    if (logger != null) {
      logger.start();
    }
  }

  @Override
  void round() throws ReflectiveOperationException {
    if (rounds == 0) {
      attempt(Console::prepare);
    }
    attempt(this::inspectHolds);
    attempt(this::inspectPools);
    attempt(this::show);
    attempt(listeners::forgetClosed);
    attempt(() -> rules.notes.sweep(tracker::open));
    if (rounds % ROUNDS_PER_SECOND == 0) {
      attempt(rules.stacks::renewBudgets);
    }
    if (++rounds % ROUNDS_PER_SECOND == 0) {
      attempt(ThreadContext::forgetEndedThreads);

      attempt(weaving::weaveMissed);
    }
    selfTest.proveReady();
  }

  private void inspectHolds() throws ReflectiveOperationException {
    List<Hold> open = tracker.open();
    for (Hold hold : open) {
      attempt(() -> rules.holdInspector.inspectOpen(hold));
    }
    holders.expireEarlierHolders(open);
  }

  private void inspectPools() throws ReflectiveOperationException {
    tracker.pools.look(tracker);
    rules.blindSpots.inspect(tracker.pools.started());
    drySpells.check(tracker.pools.started(), console::print);
    if (rules.exports != null) {
      rules.exports.inspect(tracker.pools.started(), false);
    }
  }

  private void show() {
    rules.findings.showTo(console::showFinding);
    while (shownProblems < problems.all().size()) {
      console.showProblem(problems.all().get(shownProblems));
      shownProblems++;
    }
  }

  @Override
  void lastRound() {
    attempt(this::round);
    attempt(this::endHolds);
    attempt(drySpells::flush);
    attempt(this::endExports);
    attempt(this::show);
    String failure = rules.gate.failureOfRun();
    if (failure != null) {
      console.print(failure);
    }
    recorder.stop(EXIT_PATIENCE_MILLIS);
    // The last write may have been the first to fail.
    show();
    console.stop(EXIT_PATIENCE_MILLIS);
  }

  private void endExports() {
    if (rules.exports != null) {
      rules.exports.inspect(List.of(), true);
    }
    if (logger != null) {
      logger.stop(EXIT_PATIENCE_MILLIS / 5);
    }
  }

  private void endHolds() {
    rules.lockQueues.look(tracker.open(), true);
    rules.holdInspector.bookRunningCalls(tracker.open());
    tracker.endAll();
  }
}
