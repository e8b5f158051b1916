package dev.txhound.watch.work;

import dev.txhound.analysis.stack.CallStack;
import dev.txhound.analysis.stack.Frame;
import dev.txhound.analysis.stack.Stacks;
import dev.txhound.support.Site;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Where a coroutine that holds something is suspended. A library's own steps run with no frame of
 * the application's on the stack, so the latest suspension that had one stands for them.
 */
final class SuspensionPlaces {
  private static final int MAX_UNREAD = 64;

  private final Stacks stacks;
  private final Predicate<Frame> beginsRun;

  /** Latest first. Taking a stack is cheap, and reading it is not. */
  private final Deque<Throwable> unread = new ConcurrentLinkedDeque<>();

  private final AtomicInteger taken = new AtomicInteger();
  private volatile @Nullable CallStack latest;

  /** The test is for the frame beneath a run's own. */
  SuspensionPlaces(Stacks stacks, Predicate<Frame> beginsRun) {
    this.stacks = stacks;
    this.beginsRun = beginsRun;
  }

  void add() {
    unread.addFirst(new Throwable());
    if (taken.incrementAndGet() % MAX_UNREAD == 0) {
      read();
    }
  }

  CallStack latestOr(Site otherwise) {
    read();
    CallStack known = latest;
    return known != null ? known : stacks.onlyAt(otherwise);
  }

  private void read() {
    for (Throwable place; (place = unread.pollFirst()) != null; ) {
      CallStack stack = stacks.snapshot(place.getStackTrace()).above(beginsRun);
      if (stack.hasApplicationFrame()) {
        latest = stack;
        unread.clear();
      }
    }
  }
}
