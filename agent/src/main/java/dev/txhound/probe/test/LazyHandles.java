package dev.txhound.probe.test;

import static dev.txhound.weave.HookPoint.in;

import dev.txhound.probe.Hooks;
import dev.txhound.track.TestTransaction;

/** Wrappers that fetch the connection of a test's transaction only when it is first needed. */
public final class LazyHandles {
  private LazyHandles() {}

  /** Takes a wrapper's class, its method that begins a transaction, and the one that fetches. */
  public static void declare(Hooks hooks, String type, String begins, String fetches) {
    hooks.add(
        in(type, begins),
        (thread, handle, none) -> {
          TestTransaction test = thread.work.testTransaction;
          if (test != null && handle != null) {
            test.lazyHandleMade(handle);
          }
          return null;
        });
    hooks.add(
        in(type, fetches),
        (thread, handle, none) -> {
          TestTransaction test = thread.work.testTransaction;
          return test != null && handle != null && test.fetchesThrough(handle)
              ? (connection, failure) -> test.fetched()
              : null;
        });
  }
}
