package dev.txhound.instrument.boot;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Runs after the host's shutdown hooks. An ordinary one would run beside them, and miss what they
 * do.
 */
final class LastShutdownHook implements Runnable {
  private static final int LAST_SLOT = 9;

  /** The slots before it hold the console's hook, the host's hooks and deleteOnExit. */
  private static final int FIRST_FREE_SLOT = 3;

  private static final AtomicBoolean registered = new AtomicBoolean();

  private LastShutdownHook() {}

  static void register() throws ReflectiveOperationException {
    if (registered.getAndSet(true)) {
      return;
    }
    Method add =
        Class.forName("java.lang.Shutdown")
            .getDeclaredMethod("add", int.class, boolean.class, Runnable.class);
    add.setAccessible(true);
    Runnable hook = new LastShutdownHook();
    for (int slot = LAST_SLOT; slot >= FIRST_FREE_SLOT; slot--) {
      try {
        add.invoke(null, slot, false, hook);
        return;
      } catch (InvocationTargetException takenByAnotherAgent) {
        // The next one is nearly as late.
      }
    }
    Runtime.getRuntime().addShutdownHook(new AgentThreads("txhound-exit").newThread(hook));
  }

  @Override
  public void run() {
    Installation running = Installation.running();
    if (running != null) {
      running.finishLog();
    }
  }
}
