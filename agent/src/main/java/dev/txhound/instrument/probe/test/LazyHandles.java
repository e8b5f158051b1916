package dev.txhound.instrument.probe.test;

import static dev.txhound.instrument.weave.HookPoint.in;

import dev.txhound.instrument.probe.Guard;
import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.Hooks;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.watch.track.TestTransaction;
import org.jspecify.annotations.Nullable;

/** Wrappers that fetch the connection of a test's transaction only when it is first needed. */
public final class LazyHandles extends Guard {
  private final boolean fetches;

  private LazyHandles(boolean fetches) {
    this.fetches = fetches;
  }

  /** Takes a wrapper's class, its method that begins a transaction, and the one that fetches. */
  public static void declare(Hooks hooks, String type, String begins, String fetches) {
    hooks.addFrequent(in(type, begins), new LazyHandles(false), true);
    hooks.addFrequent(in(type, fetches), new LazyHandles(true), true);
  }

  @Override
  protected boolean passes(ThreadContext thread, @Nullable Object handle) {
    return thread.work().testTransaction() == null;
  }

  @Override
  protected Hook.@Nullable Exit enter(
      ThreadContext thread, @Nullable Object handle, @Nullable Object none) {
    TestTransaction test = thread.work().testTransaction();
    if (test == null || handle == null) {
      return null;
    }
    if (!fetches) {
      test.lazyHandleMade(handle);
    }
    return fetches && test.fetchesThrough(handle) ? (connection, failure) -> test.fetched() : null;
  }
}
