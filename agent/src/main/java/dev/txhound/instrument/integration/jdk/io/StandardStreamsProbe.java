package dev.txhound.instrument.integration.jdk.io;

import static dev.txhound.instrument.weave.HookPoint.in;

import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.Hooks;

/** Excuses {@code System.out} and {@code System.err}, wherever they point. */
public final class StandardStreamsProbe {
  private StandardStreamsProbe() {}

  public static void declare(Hooks hooks) {
    Hook<Object, Object> excuse =
        (thread, stream, none) ->
            stream == System.out || stream == System.err ? thread.io.print() : null;
    hooks.addForWork(in("java.io.PrintStream", "write(", "newLine(", "flush("), excuse);
    if (Runtime.version().feature() >= 17) {
      hooks.addForWork(in("java.io.PrintStream", "writeln("), excuse);
    }
  }
}
