package dev.txhound.it.support;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestPlan;

/** Closes what the tests share, before any library's shutdown hook takes it away. */
public final class Cleanup implements TestExecutionListener {
  private static final Queue<AutoCloseable> shared = new ConcurrentLinkedQueue<>();

  static void atEndOfTests(AutoCloseable resource) {
    shared.add(resource);
  }

  @Override
  public void testPlanExecutionFinished(TestPlan plan) {
    for (AutoCloseable resource; (resource = shared.poll()) != null; ) {
      try {
        resource.close();
      } catch (Exception e) {
        throw new IllegalStateException(e);
      }
    }
  }
}
