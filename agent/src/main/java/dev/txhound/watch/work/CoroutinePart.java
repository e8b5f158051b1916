package dev.txhound.watch.work;

import dev.txhound.watch.caller.RequestPart;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part that a coroutine has in a request, over all of its runs. The answer waits for a child
 * only while an awaited coroutine is suspended for it, so one that is launched and forgotten is
 * never a zombie. It stands in for the coroutine, which must not be kept alive.
 */
final class CoroutinePart implements RequestPart.Task {
  /** What a suspended coroutine is awaiting. */
  private static final class Children {
    final List<CoroutinePart> all;

    Children(List<CoroutinePart> all) {
      this.all = all;
    }
  }

  private final RequestPart part;

  private CoroutinePart(RequestPart starter, boolean isChild) {
    part = isChild ? starter.runs(this, null) : starter;
  }

  static CoroutinePart same(RequestPart part) {
    return new CoroutinePart(part, false);
  }

  static CoroutinePart childOf(RequestPart starter) {
    return new CoroutinePart(starter, true);
  }

  /** Holds until the waiter's next run. */
  static void await(RequestPart waiter, List<CoroutinePart> children) {
    if (!children.isEmpty()) {
      waiter.awaiting = new Children(children);
    }
  }

  /**
   * The part of a run that begins.
   *
   * @param ofThread that of the work whose thread it runs on, unless that is a coroutine too
   */
  RequestPart resume(@Nullable RequestPart ofThread) {
    // A dispatch that runs coroutines itself cannot answer before they let go of its thread.
    RequestPart running =
        ofThread != null && ofThread.isDispatch() && ofThread.request == part.request
            ? ofThread
            : part;
    if (running.awaiting instanceof Children) {
      running.awaiting = null;
    }
    return running;
  }

  @Override
  public boolean completes(Object awaited) {
    return awaited instanceof Children && ((Children) awaited).all.contains(this);
  }

  @Override
  public boolean answers() {
    return false;
  }
}
