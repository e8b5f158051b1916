package dev.txhound.boot;

import dev.txhound.config.BadOptionException;
import dev.txhound.config.Mode;
import dev.txhound.config.Options;
import dev.txhound.log.FindingText;
import dev.txhound.log.Problems;
import dev.txhound.probe.Endpoints;
import dev.txhound.probe.Hooks;
import dev.txhound.probe.ThreadContext;
import dev.txhound.probe.call.CallProbes;
import dev.txhound.probe.handoff.HandOffProbes;
import dev.txhound.probe.io.IoProbes;
import dev.txhound.probe.jdbc.JdbcProbes;
import dev.txhound.probe.server.ServerProbes;
import dev.txhound.probe.test.TestProbes;
import dev.txhound.rules.Rules;
import dev.txhound.rules.Stoppers;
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
    Rules rules =
        new Rules(options, stacks, new Stoppers(new AgentThreads("txhound-stop"), problems));
    Tracker tracker = new Tracker(stacks::opener, rules.overseer::inspectEnded);
    Recorder recorder = new Recorder(options, problems, tracker, rules);
    ExitCode exitCode = new ExitCode(rules.gate);

    HookTable table = new HookTable();
    Hooks hooks = new Hooks(table, problems);

    Endpoints endpoints = new Endpoints();
    IoProbes.declare(hooks, rules, options.io(), endpoints, instrumentation);
    CallProbes.declare(hooks, rules.zombies, options, endpoints, instrumentation);
    ServerProbes.declare(hooks, instrumentation);
    HandOffProbes.declare(hooks, rules, instrumentation);
    if (ModuleLayer.boot().findModule("java.sql").isPresent()) {
      JdbcProbes.declare(hooks, tracker, origins, rules);
    }
    TestProbes.declare(hooks, rules.gate, instrumentation);
    Housekeeper housekeeper = new Housekeeper(tracker, rules.overseer, recorder, problems);
    exitCode.declare(hooks, housekeeper);

    ThreadContext.mute(true);
    try {
      Weaver weaver = new Weaver(table, origins, problems, ThreadContext::mute);
      housekeeper.start(weaver.install(instrumentation));
      Watch.start(rules.zombies, problems);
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
