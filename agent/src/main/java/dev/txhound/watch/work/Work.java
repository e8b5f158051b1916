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
  private boolean servesUnknownRequest;

  /** The future of its task, if that has one. */
  private @Nullable Object result;

  /** A hash of the class of the function for which it is about to make a task, or zero. */
  int nextFunction;

  private boolean hasDelivered;
  private final @Nullable Work enclosing;

  public Work(@Nullable Work enclosing) {
    super(enclosing);
    this.enclosing = enclosing;
    this.result = enclosing == null ? null : enclosing.result;
  }

  public static Work ofUnknownRequest(Work enclosing) {
    Work work = new Work(enclosing);
    work.servesUnknownRequest = true;
    return work;
  }

  public boolean servesRequest() {
    return servesUnknownRequest || requestPart() != null;
  }

  /** It is about to make a task that runs this. */
  public void wraps(@Nullable Object function) {
    nextFunction = function == null ? 0 : function.getClass().hashCode();
  }

  public @Nullable Object result() {
    return result;
  }

  /** For a run that needs no work of its own. Null ends that. */
  public void standsFor(@Nullable Object future) {
    result = future;
    hasDelivered = false;
  }

  /** Its end completes this. */
  public void produces(@Nullable Object future) {
    result = future != null ? future : result;
    Errand errand = errand();
    if (errand != null && (enclosing == null || enclosing.errand() != errand)) {
      errand.produces(future);
    }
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

  public void completes(Object future) {
    hasDelivered |= future == result && holdsAny();
  }

  /** Whether it is a thread's own and has nothing on, so that a task can stand in its place. */
  public boolean isBlank() {
    return enclosing == null
        && task == null
        && errand() == null
        && requestPart() == null
        && test() == null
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
