package dev.txhound.watch.wait;

import dev.txhound.analysis.stack.CallStack;
import dev.txhound.analysis.stack.Frame;
import dev.txhound.analysis.stack.Origin;
import dev.txhound.support.KeyedTable;
import dev.txhound.support.Site;
import dev.txhound.support.config.AllowList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A stack from which work is handed off. Two are equal where no verdict tells them apart. */
final class HandOffPlace {
  /** For the JDK's own submit that wakes a virtual thread. */
  static final HandOffPlace NOWHERE =
      new HandOffPlace(null, Site.UNKNOWN, 0, true, new AtomicBoolean());

  final @Nullable CallStack stack;
  final Site site;

  /** A hash of all that a verdict takes from it. */
  final long key;

  /** Whether the I/O of its work is no finding. */
  final boolean excuses;

  /** Shared by all that are equal. */
  private final AtomicBoolean hasCalled;

  private HandOffPlace(
      @Nullable CallStack stack, Site site, long key, boolean excuses, AtomicBoolean hasCalled) {
    this.hasCalled = hasCalled;
    this.stack = stack;
    this.site = site;
    this.key = key;
    this.excuses = excuses;
  }

  static HandOffPlace of(
      CallStack stack, AllowList allowed, Function<Long, AtomicBoolean> hasCalled) {
    Site site = stack.site();
    boolean excuses =
        (allowed.hasMethods() && stack.hasMethod(allowed::coversMethod))
            || stack.callers().acceptance() != null;
    long key = KeyedTable.mix(site.toString().hashCode(), excuses ? -site.line() - 1 : site.line());
    // Each way here has its own entry in a baseline. A recursion is one way, however deep.
    for (String method : stack.callers().ownMethods()) {
      key = KeyedTable.mix(key, method.hashCode());
    }
    for (Frame frame : stack.aboveApplication()) {
      if (frame.origin() != Origin.JDK) {
        key = KeyedTable.mix(key, frame.className().hashCode());
        break;
      }
    }
    return new HandOffPlace(stack, site, key, excuses, hasCalled.apply(key));
  }

  void workMakesCalls() {
    if (!hasCalled.get()) {
      hasCalled.set(true);
    }
  }

  /** Whether any work from here has done I/O that breaks a rule. */
  boolean hasCalled() {
    return hasCalled.get();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof HandOffPlace && key == ((HandOffPlace) other).key;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(key);
  }
}
