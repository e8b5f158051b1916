package dev.txhound.instrument.integration;

import static java.util.Objects.requireNonNull;

import dev.txhound.instrument.probe.Endpoints;
import dev.txhound.instrument.probe.Hooks;
import dev.txhound.instrument.probe.Rules;
import dev.txhound.instrument.probe.call.OutboundCalls;
import dev.txhound.instrument.probe.io.IoHooks;
import dev.txhound.instrument.probe.io.MockProbe;
import dev.txhound.instrument.probe.io.NamedMethodProbe;
import dev.txhound.instrument.probe.io.OwnServerProbe;
import dev.txhound.instrument.probe.jdbc.JdbcProbes;
import dev.txhound.instrument.probe.server.InboundRequests;
import dev.txhound.instrument.probe.test.TestHooks;
import dev.txhound.instrument.probe.transaction.TransactionManagers;
import dev.txhound.instrument.probe.work.WorkHooks;
import dev.txhound.instrument.weave.JdkAccess;
import dev.txhound.support.config.Level;
import dev.txhound.support.config.Options;
import dev.txhound.support.config.Rule;
import dev.txhound.support.library.Libraries;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The seams that an integration puts its library behind. */
public final class Probes {
  public final Hooks hooks;
  public final Rules rules;
  public final Libraries libraries;
  public final Endpoints endpoints = new Endpoints();

  /** Methods that do I/O. */
  public final IoHooks io;

  /** Outbound calls that can be ended. */
  public final OutboundCalls calls;

  /** Servers. */
  public final InboundRequests requests;

  /** Tasks, coroutines and waits. */
  public final WorkHooks work;

  public final TransactionManagers managers;

  /** These two are null unless violations fail tests. */
  public final @Nullable TestHooks tests;

  public final @Nullable OwnServerProbe ownServers;

  /** Libraries of mocks. */
  public final MockProbe mocks;

  private final @Nullable JdbcProbes jdbc;
  private final Instrumentation instrumentation;

  public Probes(Hooks hooks, Rules rules, Options options, Instrumentation instrumentation) {
    this.hooks = hooks;
    this.rules = rules;
    this.instrumentation = instrumentation;
    libraries = rules.stacks.origins().libraries;
    boolean failsTests = rules.gate.isArmed();
    tests = failsTests ? new TestHooks(hooks, rules.gate, instrumentation) : null;
    ownServers = failsTests ? new OwnServerProbe(rules.testRequests, endpoints) : null;
    io = new IoHooks(hooks, rules, ownServers);
    calls =
        new OutboundCalls(
            areZombiesViolations(options) ? hooks : hooks.findingNoViolation(),
            rules.zombies,
            libraries,
            options.callTimeout() != null);
    requests = new InboundRequests(calls.hooks, rules.blindSpots);
    work = new WorkHooks(hooks, rules);
    managers = new TransactionManagers(rules);
    jdbc =
        ModuleLayer.boot().findModule("java.sql").isPresent() ? new JdbcProbes(hooks, rules) : null;
    NamedMethodProbe named = null;
    if (!options.io().isEmpty()) {
      named = new NamedMethodProbe(options.io(), rules.stacks.origins(), rules.doubles, io);
      named.declare();
    }
    mocks = new MockProbe(io, rules.doubles, named);
    mocks.declareFakes();
  }

  private static boolean areZombiesViolations(Options options) {
    return options.level(Rule.ZOMBIE_QUERY) == Level.VIOLATION
        || options.level(Rule.ZOMBIE_CALL) == Level.VIOLATION;
  }

  /** Those with this name, in any loader. It looks through all, so it is for rare use. */
  public List<Class<?>> loadedClasses(String name) {
    List<Class<?>> found = new ArrayList<>();
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      if (!type.isArray() && type.getClassLoader() != null && type.getName().equals(name)) {
        found.add(type);
      }
    }
    return found;
  }

  public boolean hasJdbc() {
    return jdbc != null;
  }

  /** Drivers and pools. A JVM that has one has the module java.sql. */
  public JdbcProbes jdbc() {
    return requireNonNull(jdbc);
  }

  /**
   * Lets the agent read the fields of a package of the JDK's. False if this JVM lacks its module.
   */
  public boolean open(String module, String... packages) {
    Module found = ModuleLayer.boot().findModule(module).orElse(null);
    if (found != null) {
      JdkAccess.open(instrumentation, found, packages);
    }
    return found != null;
  }
}
