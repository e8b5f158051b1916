package dev.txhound.instrument.probe.call;

import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.Hooks;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.support.library.Libraries;
import dev.txhound.watch.caller.RequestPart;
import dev.txhound.watch.zombie.Cancellations;
import dev.txhound.watch.zombie.Zombies;
import java.net.SocketTimeoutException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The calls that the watch looks at: those of a request, and with {@code call-timeout} all. */
public final class OutboundCalls {
  public final Hooks hooks;
  public final boolean timesOut;
  public final Libraries libraries;

  private final Zombies zombies;
  private final Set<OutboundCall> running = ConcurrentHashMap.newKeySet();

  public OutboundCalls(Hooks hooks, Zombies zombies, Libraries libraries, boolean timesOut) {
    this.libraries = libraries;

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

  public boolean areWatchedOn(ThreadContext thread) {
    return (timesOut || servesRequest(thread)) && isApplications(thread);
  }

  /** For a client with timeouts of its own, which {@code call-timeout} leaves alone. */
  public boolean areWatchedInRequestOn(ThreadContext thread) {
    return servesRequest(thread) && isApplications(thread);
  }

  private static boolean servesRequest(ThreadContext thread) {
    RequestPart requestPart = thread.work().requestPart();
    return requestPart != null && requestPart.ongoingRequest() != null;
  }

  private static boolean isApplications(ThreadContext thread) {
    return !thread.io.isExcused() && !thread.jdbc.isInPool();
  }

  public void add(AsynchronousCall call) {
    running.add(call);
  }

  /** Watches a call until the hooked method is left. */
  public Hook.Exit during(OutboundCall call, boolean replacesOutcome) {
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
  public static SocketTimeoutException timeout(Cancellations.Reason reason) {
    return new SocketTimeoutException("txhound ended this call: " + reason);
  }
}
