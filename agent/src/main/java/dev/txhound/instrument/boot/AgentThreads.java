package dev.txhound.instrument.boot;

import dev.txhound.instrument.probe.ThreadContext;
import java.util.concurrent.ThreadFactory;

/** Makes threads that keep no JVM alive, show in none of the host's groups, and fire no hook. */
final class AgentThreads implements ThreadFactory {
  private final String name;

  AgentThreads(String name) {
    this.name = name;
  }

  @Override
  public Thread newThread(Runnable work) {
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    Runnable unwatched =
        () -> {
          ThreadContext.mute(true);
          work.run();
        };
    Thread thread = new Thread(root, unwatched, name, 0, false);
    thread.setDaemon(true);
    thread.setContextClassLoader(AgentThreads.class.getClassLoader());
    // The host's default handler might take a dying thread for a reason to exit.
    thread.setUncaughtExceptionHandler((dying, fault) -> {});
    return thread;
  }
}
