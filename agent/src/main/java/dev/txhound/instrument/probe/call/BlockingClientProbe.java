package dev.txhound.instrument.probe.call;

import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.watch.targets.Target;
import dev.txhound.watch.zombie.Cancellations;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Clients that can block for an answer which another thread reads, and that have a way to give up.
 */
public final class BlockingClientProbe {
  @FunctionalInterface
  public interface Aborter {
    void abort(Object call, IOException cause) throws ReflectiveOperationException;
  }

  @FunctionalInterface
  public interface Addresser {
    @Nullable Target targetOf(Object call) throws ReflectiveOperationException;
  }

  private static final ThreadLocal<@Nullable Boolean> IN_CALL = new ThreadLocal<>();

  private BlockingClientProbe() {}

  /** Whether the calling thread is inside such a call, which is ended as a whole. */
  public static boolean isInCall() {
    return IN_CALL.get() != null;
  }

  /** The method makes the call that is its subject, and waits for the answer. */
  public static void declare(
      OutboundCalls calls, HookPoint<?, ?> point, Addresser addresser, Aborter aborter) {
    calls.hooks.add(
        point,
        (thread, subject, none) -> {
          if (subject == null
              || thread.work().requestPart() == null
              || !calls.areWatchedOn(thread)) {
            return null;
          }
          OutboundCall call =
              new OutboundCall(thread.work()) {
                @Override
                protected @Nullable Target target() throws ReflectiveOperationException {
                  return addresser.targetOf(subject);
                }

                @Override
                protected void stop(Cancellations.Reason reason)
                    throws ReflectiveOperationException {
                  aborter.abort(subject, OutboundCalls.timeout(reason));
                }
              };
          Boolean outer = IN_CALL.get();
          Hook.Exit exit =
              Hook.both(calls.during(call, false), (result, failure) -> IN_CALL.set(outer));
          IN_CALL.set(true);
          return exit;
        });
  }
}
