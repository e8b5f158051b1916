package dev.txhound.probe.call;

import dev.txhound.caller.RequestPart;
import dev.txhound.probe.Hook;
import dev.txhound.probe.Hooks;
import dev.txhound.probe.ThreadContext;
import dev.txhound.zombie.Cancellations;
import dev.txhound.zombie.Zombies;
import java.net.SocketTimeoutException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The calls that the watch looks at: those of a request, and with {@code call-timeout} all. */
final class OutboundCalls {
  final Hooks hooks;
  final boolean timesOut;
  private final Zombies zombies;
  private final Set<OutboundCall> running = ConcurrentHashMap.newKeySet();

  OutboundCalls(Hooks hooks, Zombies zombies, boolean timesOut) {
    this.hooks = hooks;
    this.zombies = zombies;
    this.timesOut = timesOut;
    zombies.watch(
        () -> {
          running.removeIf(OutboundCalls::isOver);
          return running.stream();
        });
  }

  private static boolean isOver(OutboundCall call) {
    try {
      return !call.isRunning();
    } catch (ReflectiveOperationException ofAnUnknownVersion) {
      return true;
    }
  }

  boolean areWatchedOn(ThreadContext thread) {
    RequestPart serving = thread.holder.serving;
    return (timesOut || (serving != null && serving.ongoingRequest() != null))
        && !thread.excused
        && !thread.jdbc.inPool;
  }

  void add(AsynchronousCall call) {
    running.add(call);
  }

  /** Watches a call until the hooked method is left. */
  Hook.Exit during(OutboundCall call, boolean replacesOutcome) {
    running.add(call);
    return (result, failure) -> {
      call.end();
      running.remove(call);
      zombies.finished(call);
      Cancellations.Reason reason = call.stoppedFor();

      if (reason != null && replacesOutcome) {
        throw new Hook.Instead(timeout(reason));
      }
    };
  }

  /**
   * Clients take a closed socket for a stale one and send the request again, but not after a
   * timeout.
   */
  static SocketTimeoutException timeout(Cancellations.Reason reason) {
    return new SocketTimeoutException("txhound ended this call: " + reason);
  }
}
