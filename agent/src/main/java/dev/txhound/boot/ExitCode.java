package dev.txhound.boot;

import static dev.txhound.weave.HookPoint.in;
import static dev.txhound.weave.Operand.argument;

import dev.txhound.probe.Hooks;
import dev.txhound.rules.Gate;
import dev.txhound.weave.Operand;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/** Finishes the log after the host's shutdown hooks, and in {@code fail} mode turns 0 into 3. */
final class ExitCode {
  private static final int VIOLATIONS = 3;
  private static final int LAST_SLOT = 9;

  /** The slots before it hold the console's hook, the host's hooks and deleteOnExit. */
  private static final int FIRST_FREE_SLOT = 3;

  private final Gate gate;
  private final Thread mainThread = Thread.currentThread();
  private volatile boolean mainThrew;

  ExitCode(Gate gate) {
    this.gate = gate;
  }

  void declare(Hooks hooks, Housekeeper housekeeper) {
    if (!gate.isArmed()) {
      return;
    }
    // System.exit ends here after all hooks, and Runtime.halt at once.
    hooks.add(
        in("java.lang.Shutdown", "halt(").passing(argument(0)).neverFired(),
        (thread, status, none) -> {
          housekeeper.stop();
          failIfViolated(Integer.valueOf(0).equals(status));
          return null;
        });
    // When main ends, the launcher picks the code: 1 if it threw, else 0.
    hooks.add(
        in("java.lang.Shutdown", "shutdown(").passing(Operand.NOTHING).neverFired(),
        (thread, nothing, none) -> (result, failure) -> failIfViolated(!mainThrew));
    hooks.add(
        in("java.lang.Thread", "dispatchUncaughtException(").neverFired(),
        (thread, dying, none) -> {
          if (mainThread.equals(dying)) {
            mainThrew = true;
          }
          return null;
        });
  }

  private void failIfViolated(boolean wouldSucceed) {
    if (wouldSucceed && gate.failureOfRun() != null) {
      Runtime.getRuntime().halt(VIOLATIONS);
    }
  }

  /** An ordinary shutdown hook would run beside the host's, and miss what they do. */
  void runLastAtShutdown(Housekeeper housekeeper) throws ReflectiveOperationException {
    Method add =
        Class.forName("java.lang.Shutdown")
            .getDeclaredMethod("add", int.class, boolean.class, Runnable.class);
    add.setAccessible(true);
    Runnable stop = housekeeper::stop;
    for (int slot = LAST_SLOT; slot >= FIRST_FREE_SLOT; slot--) {
      try {
        add.invoke(null, slot, false, stop);
        return;
      } catch (InvocationTargetException takenByAnotherAgent) {
        // The next one is nearly as late.
      }
    }
    Runtime.getRuntime().addShutdownHook(new AgentThreads("txhound-exit").newThread(stop));
  }
}
