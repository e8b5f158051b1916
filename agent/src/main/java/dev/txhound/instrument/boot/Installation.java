package dev.txhound.instrument.boot;

import dev.txhound.analysis.stack.MainProgram;
import dev.txhound.analysis.stack.Origins;
import dev.txhound.analysis.stack.Stacks;
import dev.txhound.instrument.attach.Mailbox;
import dev.txhound.instrument.integration.Integrations;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.Hooks;
import dev.txhound.instrument.probe.Rules;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.instrument.weave.HookTable;
import dev.txhound.instrument.weave.JdkAccess;
import dev.txhound.instrument.weave.Weaving;
import dev.txhound.log.Problems;
import dev.txhound.support.config.CurrentOptions;
import dev.txhound.support.config.ListenAddress;
import dev.txhound.support.config.Options;
import dev.txhound.watch.live.DrySpells;
import dev.txhound.watch.live.EarlierHolders;
import dev.txhound.watch.live.Holders;
import dev.txhound.watch.live.Metrics;
import dev.txhound.watch.live.MetricsServer;
import dev.txhound.watch.live.Status;
import dev.txhound.watch.live.Threads;
import dev.txhound.watch.track.Tracker;
import dev.txhound.watch.zombie.CancelThreads;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The agent at work in this JVM: its parts, wired together. */
final class Installation {
  private static volatile @Nullable Installation running;

  final CurrentOptions options;
  final Problems problems = new Problems();

  private final Instrumentation instrumentation;
  private final boolean attached;

  private final Rules rules;
  private final Tracker tracker;
  private final Probes probes;
  private final @Nullable EarlierHolders earlierHolders;
  private final Holders holders;
  private final DrySpells drySpells;
  private final Recorder recorder;
  private final ZombieWatch watch;
  private final WaitWatch waitWatch;
  private final Weaving weaving;
  private volatile @Nullable Inspector inspector;
  private @Nullable Metrics metrics;
  private @Nullable MetricsServer metricsServer;

  /** In {@code fail} mode, the main thread is the one whose exception decides the exit code. */
  Installation(
      Options first,
      Integrations integrations,
      MainProgram main,
      @Nullable Thread mainThread,
      Instrumentation instrumentation,
      boolean attached) {
    this.options = new CurrentOptions(first);
    this.instrumentation = instrumentation;
    this.attached = attached;
    Origins origins = new Origins(first.packages(), main, integrations.libraries);
    Stacks stacks = new Stacks(origins);
    rules =
        new Rules(
            options,
            stacks,
            new CancelThreads(new AgentThreads("txhound-stop"), problems),
            problems);
    tracker = rules.tracker;
    earlierHolders = attached ? new EarlierHolders(stacks, rules.activities) : null;
    holders = new Holders(tracker, rules.activities, earlierHolders);
    drySpells = new DrySpells(holders);
    recorder = new Recorder(options, main.name(), tracker, rules, drySpells, problems);
    watch = new ZombieWatch(rules.zombies, problems);
    waitWatch = new WaitWatch(rules, problems);
    HookTable table = new HookTable();
    probes = new Probes(new Hooks(table, problems, rules.tasks), rules, first, instrumentation);
    integrations.start(probes, problems);
    declareOwnHooks(probes.hooks, mainThread);
    weaving =
        new Weaving(instrumentation, table, origins, problems, ThreadContext::mute, integrations);
  }

  static @Nullable Installation running() {
    return running;
  }

  /** If it fails, no hook stays behind. */
  void start() throws IOException, ReflectiveOperationException {
    ThreadContext.forgetAll();
    ThreadContext.mute(true);
    try {
      muteWhileLoading();
      if (attached) {
        tracker.pools.expectOlderLeases();
        probes.endpoints.listeners.findOlder();
      }
      Inspector inspecting =
          new Inspector(
              tracker,
              rules,
              holders,
              drySpells,
              recorder,
              probes.endpoints.listeners,
              weaving,
              weaving.start());
      if (earlierHolders != null) {
        catchUp(earlierHolders);
      } else {
        weaving.weaveEarlier();
      }
      recorder.start();
      inspecting.start();
      inspector = inspecting;
      watch.start();
      waitWatch.start();
      serveMetrics();
      LastShutdownHook.register();
      running = this;
    } catch (IOException | ReflectiveOperationException | RuntimeException | Error failure) {
      remove();
      throw failure;
    } finally {
      ThreadContext.mute(false);
    }
  }

  /** The loader's own class is the host's loader's, so it is known here only by its interface. */
  @SuppressWarnings("unchecked")
  private static void muteWhileLoading() {
    ClassLoader loader = Installation.class.getClassLoader();
    if (loader instanceof Consumer) {
      ((Consumer<Predicate<Boolean>>) loader).accept(ThreadContext::mute);
    }
  }

  private void declareOwnHooks(Hooks hooks, @Nullable Thread mainThread) {
    if (rules.gate.isArmed()) {
      new ExitCode(rules.gate, mainThread).declare(hooks, this::finishLog);
    }
    // The status is made only when somebody asks for the properties that carry it.
    hooks.add(
        HookPoint.in(Mailbox.JDK_CLASS, "serializeAgentPropertiesToByteArray("),
        (thread, none, nothing) -> {
          openMailbox(instrumentation);
          Mailbox.show(Status.of(options.get(), tracker, holders, rules.findings, problems));
          return null;
        });
  }

  static void openMailbox(Instrumentation instrumentation) {
    JdkAccess.open(instrumentation, Object.class.getModule(), "jdk.internal.vm");
  }

  private void catchUp(EarlierHolders earlierHolders) throws ReflectiveOperationException {
    weaving.catchUp();
    Class<?>[] loaded = instrumentation.getAllLoadedClasses();
    Map<Thread, StackTraceElement[]> threads = Threads.withStacks();
    if (probes.hasJdbc()) {
      probes.jdbc().catchUp(threads.keySet(), loaded);
    }
    earlierHolders.find(threads, loaded);
  }

  /** Takes options that {@link Options#canReplace} the present ones. */
  void change(Options next) {
    options.set(next);
    rules.findings.judgeAgain();
    serveMetrics();
  }

  private void serveMetrics() {
    ListenAddress address = options.get().metrics();
    if (metricsServer != null
        && !metricsServer.address.toString().equals(String.valueOf(address))) {
      metricsServer.close();
      metricsServer = null;
    }
    if (address != null && metricsServer == null) {
      metrics =
          metrics != null
              ? metrics
              : new Metrics(
                  options, tracker, rules.findings, rules.cancellations, problems, recorder::log);
      metricsServer =
          new MetricsServer(address, metrics, problems, new AgentThreads("txhound-metrics"));
      metricsServer.start(() -> attached || tracker.isInUse());
    }
  }

  boolean servesMetrics() {
    return metricsServer != null && metricsServer.isListening();
  }

  /** Returns once everything is written. */
  void finishLog() {
    Inspector inspecting = inspector;
    if (inspecting != null) {
      inspecting.stop(Inspector.EXIT_PATIENCE_MILLIS);
    }
  }

  /** Ends the log and the threads, and takes the hooks out. */
  void remove() {
    watch.stop(0);
    waitWatch.stop(0);
    if (metricsServer != null) {
      metricsServer.close();
    }
    finishLog();
    weaving.undo();
    ThreadContext.forgetAll();
    running = null;
  }
}
