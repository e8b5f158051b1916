package dev.txhound.instrument.boot;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;

import dev.txhound.instrument.probe.Hooks;
import dev.txhound.instrument.weave.Operand;
import dev.txhound.watch.gate.Gate;
import org.jspecify.annotations.Nullable;

/** In {@code fail} mode, turns exit code 0 into 3. */
final class ExitCode {
  private static final int VIOLATIONS = 3;

  private final Gate gate;
  private final @Nullable Thread mainThread;
  private volatile boolean mainThrew;

  ExitCode(Gate gate, @Nullable Thread mainThread) {
    this.mainThread = mainThread;
    this.gate = gate;
  }

  void declare(Hooks hooks, Runnable finishLog) {
    // System.exit ends here after all hooks, and Runtime.halt at once.
    hooks.add(
        in("java.lang.Shutdown", "halt(").passing(argument(0, Integer.class)).neverFired(),
        (thread, status, none) -> {
          finishLog.run();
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
          if (dying != null && dying.equals(mainThread)) {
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
}
