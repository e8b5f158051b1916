package dev.txhound.work;

import static java.util.Objects.requireNonNull;

import dev.txhound.config.AllowList;
import dev.txhound.config.CurrentOptions;
import dev.txhound.log.Problems;
import dev.txhound.stack.CallStack;
import dev.txhound.stack.Origin;
import dev.txhound.stack.Site;
import dev.txhound.stack.Stacks;
import dev.txhound.track.Hold;
import dev.txhound.verdict.HoldFindings;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the place from which a hold is handing off work. */
public final class HandOffSites {
  private final CurrentOptions options;
  private final Stacks stacks;
  private final HoldFindings.Source findings;
  private final Problems problems;
  private final Function<Object, Set<Object>> dependentsOf;

  /**
   * Wires it.
   *
   * @param dependentsOf finds the futures that cannot complete before a given one
   */
  public HandOffSites(
      CurrentOptions options,
      Stacks stacks,
      HoldFindings.Source findings,
      Problems problems,
      Function<Object, Set<Object>> dependentsOf) {
    this.options = options;
    this.stacks = stacks;
    this.findings = findings;
    this.problems = problems;
    this.dependentsOf = dependentsOf;
  }

  /**
   * For a task. Null under no hold.
   *
   * @param earlier from where the same task was handed off before
   */
  @Nullable HandOffSite of(Work work, @Nullable HandOffSite earlier, boolean runsOnce) {
    Hold hold = work.current();
    // A stage is submitted by whoever completes its source, and still belongs to its maker.
    if (earlier != null
        && !earlier.isOver()
        && (earlier.hold() == hold || (runsOnce && !work.has(earlier.hold())))) {
      return earlier;
    }
    if (hold == null) {
      return inheritedBy(work);
    }
    // A place that is known already is told by the frames down to the opener.
    Waits known = Waits.of(hold);
    CallStack stack =
        stacks.capture(
            ThreadStarts::wakesVirtualThread,
            known == null ? null : hold.site(),
            part -> known != null && known.sites.containsKey(keyOf(hold, part)));
    return stack == null ? null : siteOf(hold, stack);
  }

  @Nullable HandOffSite ofThread(Work work) {
    Hold hold = work.current();
    return hold == null ? inheritedBy(work) : siteOf(hold, stacks.capture());
  }

  private static @Nullable HandOffSite inheritedBy(Work work) {
    return work.handedOff == null || work.handedOff.isOver() ? null : work.handedOff.site;
  }

  private HandOffSite siteOf(Hold hold, CallStack stack) {
    HoldFindings own = findings.of(hold);
    Waits waits =
        (Waits)
            requireNonNull(
                own.handOffs.updateAndGet(
                    known ->
                        known != null ? known : new Waits(own, stacks, problems, dependentsOf)));
    return waits.sites.computeIfAbsent(keyOf(hold, stack), first -> new HandOffSite(own, stack));
  }

  /** All that a verdict takes from the stack of a hand-off. */
  private List<Object> keyOf(Hold hold, CallStack stack) {
    Site via = stack.calledBy(hold.site());
    AllowList allowed = options.get().allowed();
    List<Object> key = new ArrayList<>();
    key.add(stack.site().toString());
    key.add(via == null ? "" : via.methodId());
    key.add(allowed.hasMethods() && stack.hasMethod(allowed::coversMethod));
    stack.aboveApplication().stream()
        .filter(frame -> stack.origin(frame) != Origin.JDK)
        .findFirst()
        .ifPresent(library -> key.add(library.getClassName()));
    return key;
  }
}
