package dev.txhound.watch.caller;

import org.jspecify.annotations.Nullable;

/**
 * The part that one unit of work has in a request: a dispatch by the server, or a run of a task
 * that was handed off.
 */
public final class RequestPart {
  /** Says whether a running task's end leads to something. */
  public interface Task {
    boolean completes(Object awaited);

    /** Whether it, or a stage after it, has the means to answer a suspended request. */
    boolean answers();
  }

  /** A task that keeps submitting itself must not grow a chain. */
  private static final int MAX_DEPTH = 16;

  public final Request request;
  private final @Nullable RequestPart handedOffBy;
  private final @Nullable RequestPart enclosing;
  private final int depth;
  private volatile @Nullable Task task;

  /** The future, thread or latch that its thread is waiting for. */
  public volatile @Nullable Object awaiting;

  public RequestPart(Request request) {
    this(request, null, null, null);
  }

  private RequestPart(
      Request request,
      @Nullable RequestPart handedOffBy,
      @Nullable RequestPart enclosing,
      @Nullable Task task) {
    this.request = request;
    this.handedOffBy = handedOffBy;
    this.enclosing = enclosing;
    this.task = task;
    this.depth =
        Math.max(
            handedOffBy == null ? 0 : handedOffBy.depth + 1,
            enclosing == null ? 0 : enclosing.depth + 1);
  }

  public boolean isDispatch() {
    return handedOffBy == null;
  }

  public boolean canHandOff() {
    return depth < MAX_DEPTH && !request.hasEnded();
  }

  /**
   * A task that this part handed off begins to run.
   *
   * @param current what the running thread is in the middle of
   */
  public RequestPart runs(Task begun, @Nullable RequestPart current) {
    return new RequestPart(
        request, this, current != null && current.request == request ? current : null, begun);
  }

  /** Whether it is a dispatch, and its request is answered or gone. Any thread may ask. */
  public boolean isOfEndedRequest() throws ReflectiveOperationException {
    return isDispatch() && !request.isUnanswered();
  }

  /** For work that it began, of which it is not known that the answer waits for it. */
  public RequestPart unawaited() {
    return isDispatch() ? new RequestPart(request, this, null, null) : this;
  }

  public void finished() {
    task = null;
  }

  /** Null for work that has outlived its request. */
  public @Nullable Request ongoingRequest() {
    return handedOffBy != null && request.hasEnded() && !request.isSuspended() ? null : request;
  }

  /** Whether the answer is waiting for this part right now. Any thread may ask. */
  public boolean isAwaited() {
    Task running = task;
    return handedOffBy == null
        || (enclosing != null && enclosing.isAwaited())
        || (running != null && handedOffBy.awaits(running));
  }

  /** Whether the answer is waiting for a task or call that this part began. */
  public boolean awaits(Task begun) {
    for (RequestPart part = this; part != null; part = part.handedOffBy) {
      Object awaited = part.awaiting;
      if (awaited != null && begun.completes(awaited)) {
        return part.isAwaited();
      }
    }
    return request.isSuspended() && begun.answers();
  }
}
