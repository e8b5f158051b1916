package dev.txhound.instrument.integration.jdk.io;

import static dev.txhound.instrument.weave.HookPoint.in;

import dev.txhound.instrument.probe.GuardedExit;
import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.Hooks;
import dev.txhound.instrument.probe.ThreadContext;
import org.jspecify.annotations.Nullable;

/** Excuses {@code System.out} and {@code System.err}, wherever they point. */
public final class StandardStreamsProbe {
  private StandardStreamsProbe() {}

  public static void declare(Hooks hooks) {
    Hook<Object, Object> excuse = StandardStreamsProbe::excuse;
    hooks.addForWork(in("java.io.PrintStream", "write(", "newLine(", "flush("), excuse);
    if (Runtime.version().feature() >= 17) {
      hooks.addForWork(in("java.io.PrintStream", "writeln("), excuse);
    }
  }

  private static Hook.@Nullable Exit excuse(
      ThreadContext thread, @Nullable Object stream, @Nullable Object none) {
    if ((stream != System.out && stream != System.err) || thread.excused) {
      return null;
    }
    if (thread.afterPrinting == null) {
      thread.afterPrinting = GuardedExit.of(thread, (result, failure) -> thread.excused = false);
    }
    thread.excused = true;
    return thread.afterPrinting;
  }
}
