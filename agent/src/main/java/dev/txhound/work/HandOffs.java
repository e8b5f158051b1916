package dev.txhound.work;

import static java.util.Objects.requireNonNull;

import dev.txhound.config.AllowList;
import dev.txhound.config.CurrentOptions;
import dev.txhound.finding.Findings;
import dev.txhound.log.Problems;
import dev.txhound.stack.CallStack;
import dev.txhound.stack.Origin;
import dev.txhound.stack.Site;
import dev.txhound.stack.Stacks;
import dev.txhound.track.Hold;
import dev.txhound.track.Holder;
import dev.txhound.verdict.HoldFindings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Follows work from the thread that holds a connection to the threads that do it, and back. */
public final class HandOffs {
  private final CurrentOptions options;
  private final Stacks stacks;
  private final Findings findings;
  private final Problems problems;
  private final Function<Object, Set<Object>> dependentsOf;
  private final TaskTags<HandOffSite> tags = new TaskTags<>(HandOffSite::isOver);

  public HandOffs(
      CurrentOptions options,
      Stacks stacks,
      Findings findings,
      Problems problems,
      Function<Object, Set<Object>> dependentsOf) {
    this.options = options;
    this.stacks = stacks;
    this.findings = findings;
    this.problems = problems;
    this.dependentsOf = dependentsOf;
  }

  public TaskTags<?> tags() {
    return tags;
  }

  /** The thread makes a new task, or submits one. */
  public void handOff(Holder holder, @Nullable HandedOffRun work, Object task, boolean isNew) {
    Hold hold = holder.current();
    if (hold == null && (work == null || work.isOver())) {
      return;
    }
    HandOffSite inherited = hold == null ? requireNonNull(work).handOff : null;
    HandOffSite earlier = isNew ? null : tags.get(task);
    if (earlier != null
        && earlier.notes.hold == (inherited == null ? hold : inherited.notes.hold)) {
      if (!(task instanceof Future)) {
        tags.put(task, earlier);
      }
    } else if (inherited != null) {
      tags.put(task, inherited);
    } else {
      CallStack stack = capture(requireNonNull(hold));
      if (stack != null) {
        tags.put(task, placeOf(hold, stack));
      }
    }
  }

  /** The thread starts another. One that a library starts is a pool's thread or an event loop. */
  public void startThread(Holder holder, @Nullable HandedOffRun work, Thread started) {
    Hold hold = holder.current();
    if (hold == null && (work == null || work.isOver())) {
      return;
    }
    CallStack stack = stacks.capture();
    if (ThreadStarts.isForOneTask(stack)) {
      tags.put(started, hold != null ? placeOf(hold, stack) : requireNonNull(work).handOff);
    }
  }

  /** A place that is known already is told by the frames down to the opener. */
  private @Nullable CallStack capture(Hold hold) {
    WaitGraph known = dependenciesOf(hold);
    return stacks.capture(
        ThreadStarts::wakesVirtualThread,
        known == null ? null : hold.site(),
        part -> known != null && known.handOffs.containsKey(keyOf(hold, part)));
  }

  private HandOffSite placeOf(Hold hold, CallStack stack) {
    HoldFindings notes = HoldFindings.of(hold, findings);
    Waits waits =
        notes.waits.updateAndGet(
            known -> known != null ? known : new Waits(notes, stacks, dependentsOf));
    return requireNonNull(waits)
        .dependencies
        .handOffs
        .computeIfAbsent(keyOf(hold, stack), first -> new HandOffSite(notes, stack));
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

  /** Null unless the task was handed off under a hold that still lasts. */
  public @Nullable HandedOffRun start(@Nullable Object task) {
    HandOffSite handOff = tags.get(task);
    return handOff == null || handOff.isOver()
        ? null
        : new HandedOffRun(handOff, requireNonNull(task));
  }

  /** Waiting for the one is waiting for the other too, as for a stage and its source. */
  public void link(
      Holder holder,
      @Nullable HandedOffRun work,
      @Nullable Object dependent,
      @Nullable Object source) {
    WaitGraph dependencies = dependenciesOf(holder.current());
    if (dependencies == null && work != null) {
      dependencies = work.handOff.notes.dependencies();
    }
    if (dependencies != null && dependent != null && !dependencies.of(source).isEmpty()) {
      dependencies.add(dependent, dependencies.of(source));
    }
  }

  /** A holder waits, even if for what has already finished. Null if it has handed nothing off. */
  public Waits.@Nullable Wait await(Holder holder, Collection<?> awaited) {
    Waits waits = waitsOf(holder.current());
    return waits == null ? null : waits.begin(holder, awaited, null);
  }

  /** The same for handed-off work. Null if its hold has ended. */
  public Waits.@Nullable Wait await(Holder holder, HandedOffRun work, Collection<?> awaited) {
    Waits waits = work.handOff.notes.waits.get();
    return waits == null ? null : waits.begin(holder, awaited, work);
  }

  private static @Nullable Waits waitsOf(@Nullable Hold hold) {
    HoldFindings notes = hold == null ? null : HoldFindings.ifAny(hold);
    return notes == null ? null : notes.waits.get();
  }

  private static @Nullable WaitGraph dependenciesOf(@Nullable Hold hold) {
    Waits waits = waitsOf(hold);
    return waits == null ? null : waits.dependencies;
  }

  public void holdEnded(HoldFindings notes) {
    Waits waits = notes.waits.getAndSet(null);
    if (waits == null) {
      return;
    }
    waits.dependencies.handOffs.values().forEach(handOff -> handOff.stack = null);
    if (waits.dependencies.mayHaveMissed()) {
      problems.boundReached(
          "the transaction of "
              + notes.hold.site()
              + " handed off more calls than are followed, and may have waited for one");
    }
  }
}
