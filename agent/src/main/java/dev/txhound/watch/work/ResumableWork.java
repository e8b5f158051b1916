package dev.txhound.watch.work;

import static java.util.Objects.requireNonNull;

import dev.txhound.watch.track.Hold;
import dev.txhound.watch.track.Holder;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One run of a request or a coroutine, which takes up the holds of its earlier runs. Two runs can
 * overlap: the next may begin as soon as this one has asked to be suspended, and if that is quick
 * enough, this one may go on without suspending at all. So they share their holds.
 */
public class ResumableWork extends Work {
  /** What all runs of one request or coroutine have in common. */
  public static class Runs {
    private final CopyOnWriteArrayList<Hold> holds = new CopyOnWriteArrayList<>();

    private boolean has(Hold hold) {
      Holder owner = hold.owner();
      return owner instanceof ResumableWork && ((ResumableWork) owner).runs == this;
    }
  }

  private volatile @Nullable Runs runs;

  public ResumableWork(Work enclosing) {
    super(enclosing);
  }

  /** Must be called before it takes up a hold, unless {@link #findRuns} can stand in. */
  public final void goOnFrom(Runs earlier) {
    runs = earlier;
    if (!earlier.holds.isEmpty()) {
      forEachOfOtherRuns(this::takeUp);
    }
  }

  /** For a run that began before anything was known of its coroutine. */
  @Nullable Runs findRuns(boolean orMake) {
    return null;
  }

  private @Nullable Runs runs(boolean orMake) {
    if (runs == null) {
      runs = findRuns(orMake);
    }
    return runs;
  }

  @Override
  protected final void takeUp(Hold hold) {
    Runs all = requireNonNull(runs(true));
    super.takeUp(hold);
    all.holds.removeIf(earlier -> !all.has(earlier));
    all.holds.addIfAbsent(hold);
  }

  @Override
  protected final boolean mayShare() {
    Runs all = absence() == null ? runs(false) : null;
    if (all != null) {
      for (Hold hold : all.holds) {
        if (hold.owner() != this && all.has(hold)) {
          return true;
        }
      }
    }
    return super.mayShare();
  }

  @Override
  protected final void forEachShared(Consumer<Hold> action) {
    super.forEachShared(action);
    forEachOfOtherRuns(action);
  }

  private void forEachOfOtherRuns(Consumer<Hold> action) {
    Runs all = runs;
    if (all != null) {
      for (Hold hold : all.holds) {
        if (all.has(hold) && !has(hold)) {
          action.accept(hold);
        }
      }
    }
  }
}
