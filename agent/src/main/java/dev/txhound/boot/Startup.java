package dev.txhound.boot;

import dev.txhound.config.BadOptionException;
import dev.txhound.config.Mode;
import dev.txhound.config.Options;
import dev.txhound.log.FindingText;
import dev.txhound.log.Problems;
import dev.txhound.probe.Hooks;
import dev.txhound.probe.ThreadContext;
import dev.txhound.probe.io.IoProbes;
import dev.txhound.probe.jdbc.JdbcProbes;
import dev.txhound.rules.Cancellations;
import dev.txhound.rules.Excuses;
import dev.txhound.rules.Findings;
import dev.txhound.rules.Judge;
import dev.txhound.rules.Overseer;
import dev.txhound.stack.MainProgram;
import dev.txhound.stack.Origins;
import dev.txhound.stack.Stacks;
import dev.txhound.track.Tracker;
import dev.txhound.weave.BridgeCopy;
import dev.txhound.weave.HookTable;
import dev.txhound.weave.Weaver;
import java.io.IOException;
import java.lang.instrument.Instrumentation;

/** Reads the options and wires the agent together. */
public final class Startup {
  private static final int BAD_OPTION_EXIT_CODE = 2;

  private Startup() {}

  public static void start(String flag, Instrumentation instrumentation)
      throws IOException, ReflectiveOperationException {
    MainProgram main =
        MainProgram.of(
            System.getProperty("sun.java.command", ""), System.getProperty("java.class.path", ""));
    if (main.isTool()) {
      return;
    }
    Options options;
    try {
      options = Options.read(flag, System.getProperties(), System.getenv(), Startup::say);
    } catch (BadOptionException e) {
      say(String.valueOf(e.getMessage()));
      System.exit(BAD_OPTION_EXIT_CODE);
      return;
    }
    if (options.mode() == Mode.OFF) {
      return;
    }
    if (BridgeCopy.exists()) {
      say("already running in this JVM; the options of the first -javaagent flag hold");
      return;
    }
    watch(options, new Origins(options.packages(), main), instrumentation);
  }

  private static void watch(Options options, Origins origins, Instrumentation instrumentation)
      throws IOException, ReflectiveOperationException {
    Problems problems = new Problems();
    Stacks stacks = new Stacks(origins);
    Excuses excuses = new Excuses(origins);
    Findings findings = new Findings(options);
    Overseer overseer = new Overseer(options, findings);
    Cancellations cancellations = new Cancellations(stacks);
    Tracker tracker = new Tracker(stacks::opener, overseer::inspectEnded);
    Recorder recorder = new Recorder(options, problems, tracker, findings, cancellations);
    ExitCode exitCode = new ExitCode(options.mode(), findings);

    HookTable table = new HookTable();
    Hooks hooks = new Hooks(table, problems);
    IoProbes.declare(hooks, new Judge(options, stacks, excuses, findings), instrumentation);
    if (ModuleLayer.boot().findModule("java.sql").isPresent()) {
      JdbcProbes.declare(hooks, tracker, origins, excuses, cancellations);
    }
    Housekeeper housekeeper = new Housekeeper(tracker, overseer, recorder, problems);
    exitCode.declare(hooks, housekeeper);

    ThreadContext.mute(true);
    try {
      Weaver weaver = new Weaver(table, origins, problems, ThreadContext::mute);
      housekeeper.start(weaver.install(instrumentation));
      exitCode.runLastAtShutdown(housekeeper);
    } finally {
      ThreadContext.mute(false);
    }
  }

  /** Before {@code main}, System.err is still the JVM's own. */
  private static void say(String message) {
    System.err.println("txhound: " + FindingText.printable(message));
  }
}
