package dev.txhound.rules;

import dev.txhound.config.CurrentOptions;
import dev.txhound.log.Problems;
import dev.txhound.stack.Stacks;
import java.util.Set;
import java.util.function.Function;

/** The parts that probes report to, wired together. */
public final class Rules {
  public final Gate gate;
  public final TestTasks testTasks;
  public final TestRequests testRequests;
  public final Findings findings;
  public final Excuses excuses;
  public final Judge judge;
  public final HandOffs handOffs;
  public final SecondConnections secondConnections;
  public final Overseer overseer;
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
      Stoppers stoppers,
      Problems problems,
      Function<Object, Set<Object>> dependentsOf) {
    gate = new Gate(options.get().mode());
    testTasks = new TestTasks(stacks);
    testRequests = new TestRequests(gate, stacks);
    findings = new Findings(options, gate);
    excuses = new Excuses(stacks.origins());
    judge = new Judge(options, stacks, excuses, findings);
    handOffs = new HandOffs(options, stacks, findings, problems, dependentsOf);
    secondConnections = new SecondConnections(options, stacks, findings);
    overseer = new Overseer(options, stacks, findings, handOffs);
    zombies = new Zombies(options, stacks, findings, excuses, stoppers);
    cancellations = new Cancellations(stacks);
    activities = new Activities(stacks, excuses);
  }
}
