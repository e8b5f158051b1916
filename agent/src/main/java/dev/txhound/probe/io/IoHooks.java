package dev.txhound.probe.io;

import dev.txhound.config.Rule;
import dev.txhound.probe.Hook;
import dev.txhound.probe.Hooks;
import dev.txhound.probe.ThreadContext;
import dev.txhound.rules.BlockedCallException;
import dev.txhound.rules.Call;
import dev.txhound.rules.Judge;
import dev.txhound.rules.Operation;
import dev.txhound.rules.Target;
import dev.txhound.track.Transaction;
import dev.txhound.weave.HookPoint;
import java.io.IOException;
import java.net.Socket;
import java.nio.channels.ClosedChannelException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Turns "this method does that operation on this target" into a hook. */
final class IoHooks {
  /** Asked only inside a transaction. Null means that the call has no target worth judging. */
  @FunctionalInterface
  interface TargetFinder {
    @Nullable Target find(@Nullable Object subject, @Nullable Object detail) throws IOException;
  }

  final Hooks hooks;
  final Judge judge;

  IoHooks(Hooks hooks, Judge judge) {
    this.hooks = hooks;
    this.judge = judge;
  }

  void add(Operation operation, HookPoint point, TargetFinder finder) {
    hooks.add(
        point, (thread, subject, detail) -> enter(thread, operation, finder, subject, detail));
  }

  Hook.@Nullable Exit enter(
      ThreadContext thread,
      Operation operation,
      TargetFinder finder,
      @Nullable Object subject,
      @Nullable Object detail)
      throws IOException {
    Transaction transaction = exposedTransaction(thread, operation);
    if (transaction == null) {
      return null;
    }
    try {
      Target target = finder.find(subject, detail);
      return target == null ? null : timing(thread, judge.judge(transaction, operation, target));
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
  static @Nullable Transaction exposedTransaction(ThreadContext thread, Operation operation) {
    return thread.activeRule == operation.rule ? null : thread.exposedTransaction();
  }

  static Hook.@Nullable Exit timing(ThreadContext thread, @Nullable Call call) {
    if (call == null) {
      return null;
    }
    Rule outer = thread.activeRule;
    Hook.Exit exit =
        (result, failure) -> {
          thread.activeRule = outer;
          call.finish(thread.worker, outer == null);
          // Of the JDK's own futures, only this kind is waited for without naming its channel.
          if (result instanceof CompletableFuture) {
            call.continuesAs((Future<?>) result);
          }
        };
    thread.activeRule = call.rule();
    return exit;
  }
}
