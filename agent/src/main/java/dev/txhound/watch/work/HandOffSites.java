package dev.txhound.watch.work;

import dev.txhound.analysis.stack.CallStack;
import dev.txhound.analysis.stack.Stacks;
import dev.txhound.log.Problems;
import dev.txhound.support.KeyedTable;
import dev.txhound.support.config.CurrentOptions;
import dev.txhound.support.sample.Walks;
import dev.txhound.watch.track.Hold;
import dev.txhound.watch.track.Transaction;
import dev.txhound.watch.verdict.HoldFindings;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the place from which a hold is handing off work. */
public final class HandOffSites {
  private final CurrentOptions options;
  private final Stacks stacks;
  private final HoldFindings.Source findings;
  private final Function<HoldFindings, Waits> newWaits;
  private final Walks<HandOffPlace> walks;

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
    this.newWaits = notes -> new Waits(notes, stacks, problems, dependentsOf);
    this.walks = stacks.walks();
  }

  /**
   * For a task. Null under no hold.
   *
   * @param earlier from where the same task was handed off before
   */
  @Nullable HandOffSite of(
      Work work, Object task, @Nullable HandOffSite earlier, boolean runsOnce) {
    Hold hold = work.current();
    // A stage is submitted by whoever completes its source, and still belongs to its maker.
    if (earlier != null
        && !earlier.isOver()
        && (earlier.hold() == hold
            ? runsOnce || !earlier.excuses
            : runsOnce && !work.has(earlier.hold()))) {
      return earlier;
    }
    return hold == null ? inheritedBy(work) : siteOf(hold, task);
  }

  private static @Nullable HandOffSite inheritedBy(Work work) {
    return work.handedOff == null || work.handedOff.isOver() ? null : work.handedOff.site;
  }

  private @Nullable HandOffSite siteOf(Hold hold, Object task) {
    HoldHandOffs all = handOffsOf(hold);
    HandOffSite guessed = guess(all, task);
    if (guessed != null) {
      return guessed;
    }
    hold.settleSite();
    return at(
        all, walks.find(keyOf(all, task), any -> true, () -> walk(all, task instanceof Thread)));
  }

  /** Null where a walk is due. */
  @Nullable HandOffSite guess(HoldHandOffs all, Object task) {
    Hold hold = all.notes.hold;
    HandOffPlace place =
        hold.awaitsSite() || options.get().needsExactSites(hold instanceof Transaction)
            ? null
            : walks.guess(keyOf(all, task));
    return place == null || place.excuses ? null : at(all, place);
  }

  private static @Nullable HandOffSite at(HoldHandOffs all, HandOffPlace place) {
    return place.stack == null ? null : all.nextAt(place);
  }

  private long keyOf(HoldHandOffs all, Object task) {
    long step = ((long) all.number() << 32) + task.getClass().hashCode();
    return KeyedTable.mix(all.notes.hold.kind() + options.get().hashCode(), step);
  }

  private HandOffPlace walk(HoldHandOffs all, boolean startsThread) {
    CallStack stack =
        stacks.capture(frame -> !startsThread && ThreadStarts.wakesVirtualThread(frame));
    if (stack == null) {
      return HandOffPlace.NOWHERE;
    }
    HandOffPlace place = HandOffPlace.of(stack, options.get().allowed());
    HandOffSite known = all.known(place);
    return Objects.requireNonNullElse(known == null ? null : known.place, place);
  }

  private HoldHandOffs handOffsOf(Hold hold) {
    HoldFindings notes = findings.of(hold);
    HoldFindings.HandOffs known = notes.handOffs.get();
    if (known != null) {
      return (HoldHandOffs) known;
    }
    HoldHandOffs made = new HoldHandOffs(notes, newWaits);
    return (HoldHandOffs)
        Objects.requireNonNullElse(notes.handOffs.compareAndExchange(null, made), made);
  }
}
