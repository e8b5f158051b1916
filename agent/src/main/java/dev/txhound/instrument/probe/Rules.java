package dev.txhound.instrument.probe;

import dev.txhound.analysis.reach.Doubles;
import dev.txhound.analysis.stack.Stacks;
import dev.txhound.log.Problems;
import dev.txhound.support.config.CurrentOptions;
import dev.txhound.watch.export.Exports;
import dev.txhound.watch.finding.Findings;
import dev.txhound.watch.gate.Gate;
import dev.txhound.watch.gate.TestRequests;
import dev.txhound.watch.track.Hold;
import dev.txhound.watch.track.HoldEvents;
import dev.txhound.watch.track.Holder;
import dev.txhound.watch.track.Tracker;
import dev.txhound.watch.track.Transaction;
import dev.txhound.watch.verdict.Activities;
import dev.txhound.watch.verdict.HoldFindings;
import dev.txhound.watch.verdict.HoldInspector;
import dev.txhound.watch.verdict.Judge;
import dev.txhound.watch.verdict.LockQueues;
import dev.txhound.watch.verdict.NeverReported;
import dev.txhound.watch.verdict.SecondConnections;
import dev.txhound.watch.wait.HandOffSites;
import dev.txhound.watch.wait.Notes;
import dev.txhound.watch.wait.WaitJudge;
import dev.txhound.watch.wait.WaitSampler;
import dev.txhound.watch.wait.Waits;
import dev.txhound.watch.wait.Wakes;
import dev.txhound.watch.work.Tasks;
import dev.txhound.watch.work.Work;
import dev.txhound.watch.zombie.CancelThreads;
import dev.txhound.watch.zombie.Cancellations;
import dev.txhound.watch.zombie.Zombies;
import org.jspecify.annotations.Nullable;

/** The parts that probes report to, wired together. */
public final class Rules {
  public final Stacks stacks;
  public final Gate gate;
  public final TestRequests testRequests;
  public final Findings findings;
  public final NeverReported neverReported;
  public final Judge judge;
  public final Doubles doubles;
  public final Notes notes = new Notes();
  public final Waits waits;
  public final Wakes wakes;
  public final WaitSampler waitSampler;
  public final LockQueues lockQueues;
  public final BlindSpots blindSpots;
  public final Tasks tasks;
  public final SecondConnections secondConnections;
  public final HoldInspector holdInspector;
  public final Tracker tracker;
  public final Zombies zombies;
  public final Cancellations cancellations;
  public final Activities activities;

  /** Null without the option {@code export}. */
  public final @Nullable Exports exports;

  public Rules(
      CurrentOptions options, Stacks stacks, CancelThreads cancelThreads, Problems problems) {
    this.stacks = stacks;
    doubles = new Doubles(options, stacks);
    blindSpots = new BlindSpots(problems);
    gate = new Gate(options.get().mode());
    testRequests = new TestRequests(gate, stacks);
    findings = new Findings(options);
    neverReported = new NeverReported(stacks);
    HoldFindings.Source ofHolds = new HoldFindings.Source(findings, gate);
    judge = new Judge(options, stacks, neverReported, ofHolds);
    WaitJudge waitJudge = new WaitJudge(options, stacks, judge);
    waits = new Waits(notes, ofHolds, waitJudge, stacks, RunningTask.futures(), problems);
    wakes = new Wakes(notes, waits, judge);
    tasks =
        new Tasks(
            new HandOffSites(options, stacks, waits),
            notes,
            stacks,
            RunningTask.inspection(stacks.origins().libraries));
    secondConnections = new SecondConnections(options, stacks, ofHolds);

    waitSampler = new WaitSampler(options, stacks, neverReported, waits, waitJudge);
    lockQueues = new LockQueues(ofHolds);
    holdInspector = new HoldInspector(options, stacks, ofHolds);
    tracker = new Tracker(options, stacks, new Events());
    zombies = new Zombies(options, stacks, findings, ofHolds, gate, neverReported, cancelThreads);
    cancellations = new Cancellations(stacks);
    activities = new Activities(stacks, neverReported);
    exports =
        options.get().exportsAny()
            ? new Exports(options.get(), stacks, tracker.tracers, findings, problems)
            : null;
    ofHolds.listener = exports;
  }

  private final class Events implements HoldEvents {
    @Override
    public void began(Hold hold) {
      blindSpots.holdBegan();
      if (exports != null) {
        exports.began(hold);
      }
    }

    @Override
    public void takenOver(Hold hold, Holder before) {
      Holder owner = hold.owner();
      if (owner instanceof Work) {
        boolean wasIdle =
            before.absence() == Holder.Absence.TASK_ENDED
                || (before instanceof Work && ((Work) before).hasDelivered());
        waits.takenOver(ThreadContext.current().trail, (Work) owner, hold, wasIdle);
      }
    }

    @Override
    public void ended(Hold hold, long nowNanos) {
      holdInspector.inspectEnded(hold, nowNanos);
      if (exports != null) {
        exports.ended(hold);
      }
    }

    @Override
    public void committedAfterClose(Transaction transaction) {
      blindSpots.committedAfterClose(transaction);
    }
  }
}
