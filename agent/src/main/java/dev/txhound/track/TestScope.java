package dev.txhound.track;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One run of a test, or of a class or other container of tests. */
public final class TestScope {
  /** The thread on which its framework runs it. */
  public final Thread thread = Thread.currentThread();

  /** What that thread worked for before. */
  public final @Nullable TestScope outer;

  public final boolean isContainer;
  public final long beganNanos = System.nanoTime();

  /** The ports of this JVM's own servers that it has called. */
  public final Set<Integer> calledPorts = ConcurrentHashMap.newKeySet();

  private volatile boolean over;

  public TestScope(@Nullable TestScope outer, boolean isContainer) {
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
