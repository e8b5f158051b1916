package dev.txhound.watch.work;

import dev.txhound.analysis.stack.Stacks;
import dev.txhound.support.TaskField;
import dev.txhound.watch.caller.RequestPart;
import dev.txhound.watch.caller.TestRun;
import dev.txhound.watch.track.Holder;
import dev.txhound.watch.wait.Errand;
import dev.txhound.watch.wait.HandOffSite;
import dev.txhound.watch.wait.HandOffSites;
import dev.txhound.watch.wait.Notes;
import java.util.Objects;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Follows each task and thread from the work that hands it off to the work that it becomes. */
public final class Tasks {
  /** What only the inside of a task can tell. */
  public interface Inspection {
    /** Called as the task begins to run. */
    RequestPart.Task running(Object task);

    /** Whether a task that has just returned will be run again. */
    boolean runsAgain(Object task);

    boolean isPeriodic(Object task);
  }

  private final HandOffSites sites;
  private final Notes notes;
  private final ThreadStarts threadStarts;
  private final Inspection inspection;
  private final TaskTags<HandOff> tags = new TaskTags<>(HandOff::isOver);

  public Tasks(HandOffSites sites, Notes notes, Stacks stacks, Inspection inspection) {
    this.notes = notes;
    this.sites = sites;
    this.threadStarts = new ThreadStarts(stacks);
    this.inspection = inspection;
  }

  public boolean isHandedOff(@Nullable Object task) {
    return tags.get(task) != null;
  }

  /** Whether it is a stage or a fork that the work has made, under a hold that it still has. */
  public boolean isOwn(Work work, Object task) {
    HandOff tag = tags.get(task);
    return tag != null
        && tag.site != null
        && tag.site.hold().owner() == work
        && tag.requestPart == work.requestPart()
        && tag.test == work.test()
        && task instanceof ForkJoinTask;
  }

  /** The work makes a new task, or submits one. */
  public void handOff(Work work, Object task, boolean isNew) {
    HandOff earlier = isNew ? null : tags.get(task);
    if (earlier == null && !work.isInTransaction() && work.isIdle()) {
      return;
    }
    handOn(work, task);
    boolean runsOnce = task instanceof Future;
    HandOffSite site =
        sites.of(
            work,
            kindOf(work, task),
            earlier == null ? null : earlier.site,
            runsOnce,
            ThreadStarts::wakesVirtualThread);
    work.nextFunction = 0;
    HandOff later = handOffBy(work, site);
    HandOff both = earlier == null ? later : earlier.followedBy(later, runsOnce);
    if (both.isOver()) {
      tags.remove(task);
    } else if (!(runsOnce && both.equals(earlier))) {
      tags.put(task, both);
    }
  }

  /** The same for a new task in a transaction, if that can be done at once. */
  public boolean handOffByGuess(Work work, Object task) {
    HandOffSite site = TaskField.isReadyIn(task) ? sites.guess(work, kindOf(work, task)) : null;
    if (site != null) {
      TaskField.set(task, handOffBy(work, site));
      work.nextFunction = 0;
    }
    return site != null;
  }

  /** A task that hands itself off again, as those of a stream do, is not on its last run. */
  public void mayRunAgain(Work work, Object task) {
    if (work.runs(task)) {
      work.task = null;
    }
  }

  /** The work starts a thread. One that a library starts is a pool's thread or an event loop. */
  public void startThread(Work work, Thread started) {
    if (!work.isIdle() && threadStarts.isForOneTask()) {
      HandOff handOff =
          handOffBy(work, sites.of(work, kindOf(work, started), null, true, frame -> false));
      if (!handOff.isOver()) {
        tags.put(started, handOff);
        handOn(work, started);
      }
    }
  }

  private static int kindOf(Work work, Object task) {
    return task.getClass().hashCode() + work.nextFunction;
  }

  private static void handOn(Work work, Object task) {
    Errand errand = work.errand();
    if (errand != null) {
      errand.handsOn(task);
    }
  }

  private static HandOff handOffBy(Work work, @Nullable HandOffSite site) {
    RequestPart part = work.requestPart();
    RequestPart handed = part != null && part.canHandOff() ? part : null;
    TestRun test = work.startsServices() ? null : work.test();
    return new HandOff(handed, test, site, false);
  }

  /** Begins a run of a task or of a thread, inside other work or by itself. */
  public Work start(@Nullable Work enclosing, Object task) {
    Work work = new Work(enclosing);
    HandOff handOff = Objects.requireNonNullElse(tags.get(task), HandOff.NOBODY);
    // Each future is seen as it is made, so it does not work for whoever happens to run it.

    if (handOff.inDoubt || task instanceof Future) {
      work.setRequestPart(null);
      work.setTest(null);
    }
    if (!handOff.inDoubt && handOff.requestPart != null) {
      work.setRequestPart(
          handOff.requestPart.runs(
              inspection.running(task), enclosing == null ? null : enclosing.requestPart()));
    }
    // A periodic job is a scheduler's, whichever test happened to start that.
    if (!handOff.inDoubt && handOff.test != null && !inspection.isPeriodic(task)) {
      work.setTest(handOff.test);
    }
    if (handOff.site != null && !handOff.site.isOver()) {
      work.beginErrand(handOff.site, task, notes);
    }
    if (task instanceof Thread) {
      // No hook sees a thread end.
      tags.ran(task);
    } else {
      work.task = task;
    }
    return work;
  }

  /** Ends a run. What it still holds stays with it, until other work uses that. */
  public void end(Work work) {
    work.leave(Holder.Absence.TASK_ENDED);
    Work enclosing = work.enclosing();
    if (work.requestPart() != null
        && (enclosing == null || enclosing.requestPart() != work.requestPart())) {
      work.requestPart().finished();
    }
    Errand errand = work.errand();
    Errand outer = enclosing == null ? null : enclosing.errand();
    if (errand != null && errand != outer) {
      errand.finish(outer);
    }
    Object task = work.task;
    work.task = null;
    if (task != null) {
      ran(task);
    }
  }

  public void ran(Object task) {
    if (!inspection.runsAgain(task)) {
      tags.ran(task);
    }
  }
}
