package dev.txhound.watch.work;

import dev.txhound.watch.wait.Errand;
import dev.txhound.watch.wait.WaitingWork;
import org.jspecify.annotations.Nullable;

/**
 * One run of a request, a task, a coroutine or a thread. It carries its holds, its request and its
 * test.
 */
public class Work extends WaitingWork {
  /** Null also once it has handed itself off again, since this run is then not its last. */
  @Nullable Object task;

  /** It is a request, though no integration of a server has described that. */
  public boolean servesUnknownRequest;

  private boolean hasDelivered;
  private final @Nullable Work enclosing;

  public Work(@Nullable Work enclosing) {
    super(enclosing);
    this.enclosing = enclosing;
  }

  public @Nullable Work enclosing() {
    return enclosing;
  }

  public boolean runs(Object candidate) {
    return task == candidate;
  }

  /**
   * Whether it has completed its task's future, and only goes on to start the stages that follow.
   */
  public boolean hasDelivered() {
    return hasDelivered;
  }

  public void setDelivered(boolean has) {
    hasDelivered = has;
  }

  /** Whether it is a thread's own and has nothing on, so that a task can stand in its place. */
  public boolean isBlank() {
    return enclosing == null
        && task == null
        && errand() == null
        && requestPart == null
        && test == null
        && isIdle();
  }

  @Override
  public boolean isIdle() {
    Errand errand = errand();
    return (errand == null || errand.isOver())
        && super.isIdle()
        && (enclosing == null || enclosing.isIdle());
  }
}
