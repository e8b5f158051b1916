package dev.txhound.watch.caller;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One run of a test, or of a class or other container of tests. */
public final class TestRun {
  /** The thread on which its framework runs it. */
  public final Thread thread = Thread.currentThread();

  /** What that thread worked for before. */
  public final @Nullable TestRun outer;

  public final boolean isContainer;
  public final long beganNanos = System.nanoTime();

  /** The ports of this JVM's own servers that it has called. */
  public final Set<Integer> calledPorts = ConcurrentHashMap.newKeySet();

  private volatile boolean over;

  public TestRun(@Nullable TestRun outer, boolean isContainer) {
    this.outer = outer;
    this.isContainer = isContainer;
  }

  public void end() {
    over = true;
  }

  public boolean isOver() {
    return over;
  }
}
