package dev.txhound.watch.work;

import dev.txhound.analysis.stack.Stacks;
import dev.txhound.support.TaskField;
import dev.txhound.watch.caller.RequestPart;
import dev.txhound.watch.caller.TestRun;
import dev.txhound.watch.track.Holder;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableScheduledFuture;
import org.jspecify.annotations.Nullable;

/** Follows each task and thread from the work that hands it off to the work that it becomes. */
public final class Tasks {
  /** What only the inside of a task can tell. */
  public interface Inspection {
    /** Called as the task begins to run. */
    RequestPart.Task running(Object task);

    /** Whether a task that has just returned will be run again. */
    boolean runsAgain(Object task);
  }

  private final HandOffSites sites;
  private final ThreadStarts threadStarts;
  private final Inspection inspection;
  private final TaskTags<HandOff> tags = new TaskTags<>(HandOff::isOver);

  public Tasks(HandOffSites sites, Stacks stacks, Inspection inspection) {
    this.sites = sites;
    this.threadStarts = new ThreadStarts(stacks);
    this.inspection = inspection;
  }

  public boolean isHandedOff(@Nullable Object task) {
    return tags.get(task) != null;
  }

  /** Whether the work has handed this off itself, under a hold that it still has. */
  public boolean isOwn(Work work, Object task) {
    HandOff tag = tags.inField(task);
    return tag != null
        && tag.site != null
        && tag.site.hold().owner() == work
        && tag.requestPart == work.requestPart
        && tag.test == work.test;
  }

  /** The work makes a new task, or submits one. */
  public void handOff(Work work, Object task, boolean isNew) {
    HandOff earlier = isNew ? null : tags.get(task);
    if (earlier == null && !work.isInTransaction() && work.isIdle()) {
      return;
    }
    if (work.handedOff != null) {
      work.handedOff.passOn(task);
    }
    boolean runsOnce = task instanceof Future;
    HandOffSite site = sites.of(work, task, earlier == null ? null : earlier.site, runsOnce);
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
    HoldHandOffs all =
        TaskField.isReadyIn(task) && work.handedOff == null
            ? HoldHandOffs.of(work.latestTransaction())
            : null;
    HandOffSite site = all == null ? null : sites.guess(all, task);
    if (site != null) {
      TaskField.set(task, handOffBy(work, site));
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
      HandOff handOff = handOffBy(work, sites.of(work, started, null, true));
      if (!handOff.isOver()) {
        tags.put(started, handOff);
        if (work.handedOff != null) {
          work.handedOff.passOn(started);
        }
      }
    }
  }

  private static HandOff handOffBy(Work work, @Nullable HandOffSite site) {
    RequestPart part = work.requestPart;
    RequestPart handed = part != null && part.canHandOff() ? part : null;
    TestRun test = work.startsServices ? null : work.test;
    HandOff latest = site == null ? null : site.latest;
    if (latest != null && latest.requestPart == handed && latest.test == test) {
      return latest;
    }
    HandOff made = new HandOff(handed, test, site, false);
    if (site != null) {
      site.latest = made;
    }
    return made;
  }

  /** Begins a run of a task or of a thread, inside other work or by itself. */
  public Work start(@Nullable Work enclosing, Object task) {
    Work work = new Work(enclosing);
    HandOff handOff = Objects.requireNonNullElse(tags.get(task), HandOff.NOBODY);
    // Each future is seen as it is made, so it does not work for whoever happens to run it.

    if (handOff.inDoubt || task instanceof Future) {
      work.requestPart = null;
      work.test = null;
    }
    if (!handOff.inDoubt && handOff.requestPart != null) {
      work.requestPart =
          handOff.requestPart.runs(
              inspection.running(task), enclosing == null ? null : enclosing.requestPart);
    }
    // A periodic job is a scheduler's, whichever test happened to start that.
    if (!handOff.inDoubt && handOff.test != null && !isPeriodic(task)) {
      work.test = handOff.test;
    }
    if (handOff.site != null && !handOff.site.isOver()) {
      work.handedOff = new HandedOffRun(handOff.site, task);
      // It comes after all that the work which handed it off had done.
      work.handedOff.dependsOn(task);
    }
    if (task instanceof Thread) {
      // No hook sees a thread end.
      tags.ran(task);
    } else {
      work.task = task;
    }
    return work;
  }

  public static boolean isPeriodic(Object task) {
    return task instanceof RunnableScheduledFuture
        && ((RunnableScheduledFuture<?>) task).isPeriodic();
  }

  /** Ends a run. What it still holds stays with it, until other work uses that. */
  public void end(Work work) {
    work.leave(Holder.Absence.TASK_ENDED);
    Work enclosing = work.enclosing();
    if (work.requestPart != null
        && (enclosing == null || enclosing.requestPart != work.requestPart)) {
      work.requestPart.finished();
    }
    HandedOffRun outer = enclosing == null ? null : enclosing.handedOff;
    if (work.handedOff != null && work.handedOff != outer) {
      work.handedOff.finish(outer);
    }
    Object task = work.task;
    work.task = null;
    if (task != null && !inspection.runsAgain(task)) {
      tags.ran(task);
    }
  }
}
