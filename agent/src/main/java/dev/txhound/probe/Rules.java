package dev.txhound.probe;

import dev.txhound.config.CurrentOptions;
import dev.txhound.finding.Findings;
import dev.txhound.gate.Gate;
import dev.txhound.gate.TestRequests;
import dev.txhound.log.Problems;
import dev.txhound.stack.Stacks;
import dev.txhound.verdict.Activities;
import dev.txhound.verdict.HoldInspector;
import dev.txhound.verdict.Judge;
import dev.txhound.verdict.NeverReported;
import dev.txhound.verdict.SecondConnections;
import dev.txhound.work.HandOffs;
import dev.txhound.work.TestTasks;
import dev.txhound.zombie.CancelThreads;
import dev.txhound.zombie.Cancellations;
import dev.txhound.zombie.Zombies;
import java.util.Set;
import java.util.function.Function;

/** The parts that probes report to, wired together. */
public final class Rules {
  public final Gate gate;
  public final TestTasks testTasks;
  public final TestRequests testRequests;
  public final Findings findings;
  public final NeverReported neverReported;
  public final Judge judge;
  public final HandOffs handOffs;
  public final SecondConnections secondConnections;
  public final HoldInspector holdInspector;
  public final Zombies zombies;
  public final Cancellations cancellations;
  public final Activities activities;

  /**
   * Wires them.
   *
   * @param dependentsOf finds the futures that cannot complete before a given one
   */
  public Rules(
      CurrentOptions options,
      Stacks stacks,
      CancelThreads cancelThreads,
      Problems problems,
      Function<Object, Set<Object>> dependentsOf) {
    gate = new Gate(options.get().mode());
    testTasks = new TestTasks(stacks);
    testRequests = new TestRequests(gate, stacks);
    findings = new Findings(options, gate);
    neverReported = new NeverReported(stacks.origins());
    judge = new Judge(options, stacks, neverReported, findings);
    handOffs = new HandOffs(options, stacks, findings, problems, dependentsOf);
    secondConnections = new SecondConnections(options, stacks, findings);
    holdInspector = new HoldInspector(options, stacks, findings, handOffs);
    zombies = new Zombies(options, stacks, findings, neverReported, cancelThreads);
    cancellations = new Cancellations(stacks);
    activities = new Activities(stacks, neverReported);
  }
}
