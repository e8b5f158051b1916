package dev.txhound.instrument.probe;

import dev.txhound.support.config.Operation;
import dev.txhound.support.config.Rule;
import dev.txhound.watch.targets.Target;
import dev.txhound.watch.verdict.TimedCall;
import org.jspecify.annotations.Nullable;

/** The calls that one thread is inside of, whose inner steps are not judged by themselves. */
public final class IoContext {
  private final ThreadContext thread;
  private boolean isPrinting;
  private boolean inLoader;

  /** The kind of the call that is running. */
  private @Nullable Rule category;

  /** That call, if its target is allowed. */
  private @Nullable AllowedCall allowedCall;

  IoContext(ThreadContext thread) {
    this.thread = thread;
  }

  /** Inside a call whose I/O is never reported: into a driver, or to System.out. */
  public boolean isExcused() {
    return isPrinting || thread.jdbc.isInDriver();
  }

  /** Whether a driver, a pool or a client that is judged as a whole is not at work. */
  public boolean isApplications() {
    return category == null && !isExcused() && !thread.jdbc.isInPool();
  }

  /** The same, or an allowed call has called back. This may look at the stack. */
  public boolean actsForApplication() {
    return isApplications()
        || (allowedCall != null
            && !isExcused()
            && !thread.jdbc.isInPool()
            && !allowedCall.isAtWork());
  }

  public boolean passesOver(Operation step) {
    // A driver that was given a stream is not excused as a whole. Only the connect that follows a
    // lookup shows whose that was.
    return isPrinting
        || inLoader
        || (thread.jdbc.isInDriver() && thread.work().givenStreams().isEmpty())
        || (category == step.rule && (allowedCall == null || step == Operation.LOOK_UP));
  }

  /** Whether it is part of the allowed call that is running. */
  public boolean isAllowed(Operation step, Target target, @Nullable String client) {
    return category == step.rule && allowedCall != null && allowedCall.covers(target, client);
  }

  public Hook.@Nullable Exit print() {
    Hook.Exit exit = isPrinting ? null : (result, failure) -> isPrinting = false;
    isPrinting = true;
    return exit;
  }

  /** Inside a class loader's search for a resource. */
  public boolean isInLoader() {
    return inLoader;
  }

  public Hook.@Nullable Exit enterLoader() {
    Hook.Exit exit = inLoader ? null : (result, failure) -> inLoader = false;
    inLoader = true;
    return exit;
  }

  /** Times a call. An allowed one does not cover all that happens inside it. */
  public Hook.@Nullable Exit time(@Nullable TimedCall call, @Nullable AllowedCall allowed) {
    return call == null ? null : enter(call.category(), call, allowed);
  }

  /** The same for a part of a call, which may have been judged on another thread. */
  public Hook.Exit enter(Rule kind, @Nullable TimedCall call, @Nullable AllowedCall allowed) {
    Rule outer = category;
    AllowedCall outerAllowed = allowedCall;
    Hook.Exit exit =
        new GuardedExit(thread) {
          @Override
          public void leave(@Nullable Object result, @Nullable Throwable failure) {
            category = outer;
            allowedCall = outerAllowed;
            if (call != null) {
              call.finish(thread.work(), outer == null);
            }
          }
        };
    category = kind;
    allowedCall = allowed;
    return exit;
  }

  void leaveAllCalls() {
    isPrinting = false;
    inLoader = false;
    category = null;
    allowedCall = null;
  }
}
