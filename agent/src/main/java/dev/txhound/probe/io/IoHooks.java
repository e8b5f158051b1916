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
public final class IoHooks {
  /** Asked only under a hold. Null means that the call has no target worth judging. */
  @FunctionalInterface
  public interface TargetFinder<S, D> {
    @Nullable Target find(@Nullable S subject, @Nullable D detail)
        throws IOException, ReflectiveOperationException;
  }

  public final Hooks hooks;
  public final Judge judge;

  private final @Nullable OwnServerProbe ownServers;

  public IoHooks(Hooks hooks, Judge judge, @Nullable OwnServerProbe ownServers) {
    this.hooks = hooks;
    this.judge = judge;
    this.ownServers = ownServers;
  }

  private <S, D> void add(
      Operation operation,
      HookPoint<S, D> point,
      TargetFinder<? super S, ? super D> finder,
      Hook<S, D> hook) {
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

  public <S, D> void add(
      Operation operation, HookPoint<S, D> point, TargetFinder<? super S, ? super D> finder) {
    add(
        operation,
        point,
        finder,
        (thread, subject, detail) -> enter(thread, operation, finder, subject, detail));
  }

  /** For a point that has no exit. */
  public <S, D> void addUntimed(
      Operation operation, HookPoint<S, D> point, TargetFinder<? super S, ? super D> finder) {
    hooks.addForWork(
        point,
        (thread, subject, detail) -> {
          TimedCall call = judge(thread, operation, finder, subject, detail);
          if (call != null) {
            call.finish(thread.work, false);
          }
          return null;
        });
  }

  /** For a method that only starts the call. Its cost is the time then spent waiting. */
  public <S, D> void addAsynchronous(
      Operation operation, HookPoint<S, D> point, TargetFinder<? super S, ? super D> finder) {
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

  public <S, D> Hook.@Nullable Exit enter(
      ThreadContext thread,
      Operation operation,
      TargetFinder<? super S, ? super D> finder,
      @Nullable S subject,
      @Nullable D detail)
      throws IOException, ReflectiveOperationException {
    return thread.time(judge(thread, operation, finder, subject, detail));
  }

  private <S, D> @Nullable TimedCall judge(
      ThreadContext thread,
      Operation operation,
      TargetFinder<? super S, ? super D> finder,
      @Nullable S subject,
      @Nullable D detail)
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
  public @Nullable HoldIo holdIo(ThreadContext thread, Operation operation) {
    return thread.excused || thread.activeCategory == operation.rule ? null : thread.work.io(judge);
  }
}
