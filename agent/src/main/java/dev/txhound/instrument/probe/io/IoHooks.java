package dev.txhound.instrument.probe.io;

import dev.txhound.analysis.stack.Stacks;
import dev.txhound.instrument.probe.AllowedCall;
import dev.txhound.instrument.probe.Endpoints;
import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.Hooks;
import dev.txhound.instrument.probe.Rules;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.support.config.Operation;
import dev.txhound.watch.targets.Target;
import dev.txhound.watch.verdict.BlockedCallException;
import dev.txhound.watch.verdict.HoldIo;
import dev.txhound.watch.verdict.Judge;
import dev.txhound.watch.verdict.NeverReported;
import dev.txhound.watch.verdict.TimedCall;
import dev.txhound.watch.wait.Trail;
import dev.txhound.watch.wait.Waits;
import dev.txhound.watch.wait.Wakes;
import dev.txhound.watch.work.Work;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketAddress;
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
  public final Waits waits;
  private final Wakes wakes;

  private final @Nullable OwnServerProbe ownServers;

  private final NeverReported neverReported;
  private final Stacks stacks;

  public IoHooks(Hooks hooks, Rules rules, @Nullable OwnServerProbe ownServers) {
    this.hooks = hooks;
    this.judge = rules.judge;
    this.waits = rules.waits;
    this.wakes = rules.wakes;
    this.stacks = rules.stacks;
    this.neverReported = rules.neverReported;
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
    String client = point.libraryClass();
    add(
        operation,
        point,
        finder,
        (thread, subject, detail) ->
            time(thread, client, judge(thread, operation, client, finder, subject, detail)));
  }

  /**
   * The thread has received something over the subject, and hands that to whomever it wakes next.
   * That is so unless the detail is null, or a failure with no question before it: some clients let
   * a read time out to look at their timers.
   */
  public void hears(HookPoint<?, ?> point, Trail.Finder finder) {
    hooks.add(
        point,
        (thread, connection, result) -> {
          if (connection == null
              || result == null
              || (result instanceof Throwable && !thread.trail.hasSent())) {
            return null;
          }
          if (thread.jdbc.isInDriver()) {
            learnDatabase(thread, connection, finder);
          } else {
            hear(thread, connection, finder);
          }
          return null;
        });
  }

  /** The method connects to the address that is its detail, which is an answer however it ends. */
  public void hearsConnect(HookPoint<?, SocketAddress> point) {
    hooks.add(
        point,
        (thread, socket, address) ->
            address == null || thread.io.isExcused()
                ? null
                : (result, failure) -> hear(thread, address, Endpoints::of));
  }

  private void hear(ThreadContext thread, Object connection, Trail.Finder finder) {
    Work work = thread.work();
    thread.trail.received(connection, finder, work.isUnderHold() ? work.io(judge) : null);
  }

  /** A driver also reads outside of the calls that are hooked, and that is no answer either. */
  private void learnDatabase(ThreadContext thread, Object socket, Trail.Finder finder)
      throws IOException, ReflectiveOperationException {
    Target server = thread.work().givenStreams().isEmpty() ? finder.find(socket) : null;
    if (server != null) {
      neverReported.learnDatabase(server);
    }
  }

  /**
   * The method reads or writes an open file. The subject is its stream, and the detail its path.
   *
   * @param pipe finds the process behind a stream with no path
   */
  public void addFileSteps(
      Operation operation,
      HookPoint<Object, String> point,
      @Nullable TargetFinder<Object, Object> pipe) {
    hooks.addFrequent(point.inlined(), new FileSteps(this, operation, pipe), true);
  }

  /** For a point that has no exit. */
  public <S, D> void addUntimed(
      Operation operation, HookPoint<S, D> point, TargetFinder<? super S, ? super D> finder) {
    hooks.addForWork(
        point,
        (thread, subject, detail) -> {
          TimedCall call = judge(thread, operation, null, finder, subject, detail);
          if (call != null) {
            call.finish(thread.work(), false);
          }
          return null;
        });
  }

  /** For a method that only starts the call. Its cost is the time then spent waiting. */
  public <S, D> void addAsynchronous(
      Operation operation, HookPoint<S, D> point, TargetFinder<? super S, ? super D> finder) {
    String client = point.libraryClass();
    add(
        operation,
        point,
        finder,
        (thread, subject, detail) -> {
          TimedCall call = judge(thread, operation, client, finder, subject, detail);
          Hook.Exit timed = time(thread, client, call);
          if (call == null || timed == null) {
            return null;
          }
          return (result, failure) -> {
            timed.leave(result, failure);
            if (failure == null) {
              waits.started(thread.work(), call, result instanceof Future ? result : null);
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
    return thread.io.time(judge(thread, operation, null, finder, subject, detail), null);
  }

  /** The client is null for a method of the JDK's, which has no interceptors. */
  private Hook.@Nullable Exit time(
      ThreadContext thread, @Nullable String client, @Nullable TimedCall call) {
    Target allowed = call == null ? null : call.allowedEndpoint();
    return thread.io.time(
        call, allowed == null || client == null ? null : new AllowedCall(stacks, client, allowed));
  }

  private <S, D> @Nullable TimedCall judge(
      ThreadContext thread,
      Operation operation,
      @Nullable String client,
      TargetFinder<? super S, ? super D> finder,
      @Nullable S subject,
      @Nullable D detail)
      throws IOException, ReflectiveOperationException {
    if (operation == Operation.SEND) {
      wakes.sends(thread.trail, thread.work(), subject);
    }
    HoldIo holdIo = holdIo(thread, operation);
    if (holdIo == null) {
      return null;
    }
    try {
      Target target = finder.find(subject, detail);
      if (target != null && thread.io.isAllowed(operation, target, client)) {
        judge.allowAnswersFrom(holdIo, target);
        return null;
      }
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
    return thread.io.passesOver(operation) ? null : thread.work().io(judge);
  }
}
