package dev.txhound.instrument.probe.test;

import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.Hooks;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.instrument.weave.JdkAccess;
import dev.txhound.watch.caller.TestRun;
import dev.txhound.watch.gate.Gate;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Member;

/** What the probes of test frameworks share. */
public final class TestHooks {
  public final Hooks hooks;
  public final Gate gate;
  private final Instrumentation instrumentation;

  public TestHooks(Hooks hooks, Gate gate, Instrumentation instrumentation) {
    this.hooks = hooks;
    this.gate = gate;
    this.instrumentation = instrumentation;
  }

  /** The method that is being entered runs one test, or one container of tests. */
  public Hook.Exit runTest(ThreadContext thread, boolean isContainer) {
    TestRun test = gate.enter(thread.work(), isContainer);
    return (result, failure) -> gate.leave(thread.work(), test);
  }

  /** Reaches a framework's own member, on the module path too. */
  public <T extends AccessibleObject & Member> T open(T member) {
    Class<?> owner = member.getDeclaringClass();
    JdkAccess.open(instrumentation, owner.getModule(), owner.getPackageName());
    member.setAccessible(true);
    return member;
  }
}
