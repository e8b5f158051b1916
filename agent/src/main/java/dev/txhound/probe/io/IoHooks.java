package dev.txhound.probe.io;

import dev.txhound.probe.Hook;
import dev.txhound.probe.Hooks;
import dev.txhound.probe.ThreadContext;
import dev.txhound.targets.Operation;
import dev.txhound.targets.Target;
import dev.txhound.verdict.BlockedCallException;
import dev.txhound.verdict.HoldIo;
import dev.txhound.verdict.Judge;
import dev.txhound.verdict.TimedCall;
import dev.txhound.weave.HookPoint;
import java.io.IOException;
import java.net.Socket;
import java.nio.channels.ClosedChannelException;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Turns "this method does that operation on this target" into a hook. */
final class IoHooks {
  /** Asked only under a hold. Null means that the call has no target worth judging. */
  @FunctionalInterface
  interface TargetFinder {
    @Nullable Target find(@Nullable Object subject, @Nullable Object detail)
        throws IOException, ReflectiveOperationException;
  }

  final Hooks hooks;
  final Judge judge;

  private final @Nullable OwnServerProbe ownServers;

  IoHooks(Hooks hooks, Judge judge, @Nullable OwnServerProbe ownServers) {
    this.hooks = hooks;
    this.judge = judge;
    this.ownServers = ownServers;
  }

  private void add(Operation operation, HookPoint point, TargetFinder finder, Hook hook) {
    boolean onSocket =
        operation == Operation.CONNECT
            || operation == Operation.SEND
            || operation == Operation.RECEIVE;
    if (ownServers != null && onSocket) {
      hooks.add(point, ownServers.around(hook, operation, finder));
    } else {
      hooks.addForWork(point, hook);
    }
  }

  void add(Operation operation, HookPoint point, TargetFinder finder) {
    add(
        operation,
        point,
        finder,
        (thread, subject, detail) -> enter(thread, operation, finder, subject, detail));
  }

  /** For a point that has no exit. */
  void addUntimed(Operation operation, HookPoint point, TargetFinder finder) {
    hooks.addForWork(
        point,
        (thread, subject, detail) -> {
          TimedCall call = judge(thread, operation, finder, subject, detail);
          if (call != null) {
            call.finish(thread.holder, false);
          }
          return null;
        });
  }

  /** For a method that only starts the call. Its cost is the time then spent waiting. */
  void addAsynchronous(Operation operation, HookPoint point, TargetFinder finder) {
    add(
        operation,
        point,
        finder,
        (thread, subject, detail) -> {
          TimedCall call = judge(thread, operation, finder, subject, detail);
          Hook.Exit timed = thread.time(call);
          if (call == null || timed == null) {
            return null;
          }
          return (result, failure) -> {
            timed.leave(result, failure);
            if (failure == null) {
              call.continuesAs(result instanceof Future ? (Future<?>) result : null);
            }
          };
        });
  }

  Hook.@Nullable Exit enter(
      ThreadContext thread,
      Operation operation,
      TargetFinder finder,
      @Nullable Object subject,
      @Nullable Object detail)
      throws IOException, ReflectiveOperationException {
    return thread.time(judge(thread, operation, finder, subject, detail));
  }

  private @Nullable TimedCall judge(
      ThreadContext thread,
      Operation operation,
      TargetFinder finder,
      @Nullable Object subject,
      @Nullable Object detail)
      throws IOException, ReflectiveOperationException {
    HoldIo holdIo = holdIo(thread, operation);
    if (holdIo == null) {
      return null;
    }
    try {
      Target target = finder.find(subject, detail);
      return target == null ? null : judge.judge(holdIo, operation, target);
    } catch (ClosedChannelException theCallIsAboutToFail) {
      return null;
    } catch (BlockedCallException blocked) {
      // A client that kept the refused bytes would send them ahead of its next request.
      if (blocked.leavesBytesInBuffer() && subject instanceof Socket) {
        closeQuietly((Socket) subject);
      }
      throw blocked;
    }
  }

  private static void closeQuietly(Socket socket) {
    try {
      socket.close();
    } catch (IOException alreadyBroken) {
      // Which serves as well.
    }
  }

  /** Null also for the inner steps of a call that has been judged as a whole. */
  @Nullable HoldIo holdIo(ThreadContext thread, Operation operation) {
    return thread.excused || thread.activeCategory == operation.rule
        ? null
        : judge.ioOf(thread.holder, thread.work);
  }
}
