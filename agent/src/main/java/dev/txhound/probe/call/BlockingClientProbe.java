package dev.txhound.probe.call;

import static dev.txhound.weave.HookPoint.in;

import dev.txhound.probe.Endpoints;
import dev.txhound.probe.Hook;
import dev.txhound.reflect.Getters;
import dev.txhound.targets.Target;
import dev.txhound.weave.HookPoint;
import dev.txhound.zombie.Cancellations;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Clients that can block for an answer which another thread reads, and that have a way to give up.
 */
final class BlockingClientProbe {
  @FunctionalInterface
  private interface Aborter {
    void abort(Object call, IOException cause) throws ReflectiveOperationException;
  }

  @FunctionalInterface
  private interface Addresser {
    @Nullable Target targetOf(Object call) throws ReflectiveOperationException;
  }

  private BlockingClientProbe() {}

  static void declare(OutboundCalls calls) {
    for (String type : List.of("okhttp3.internal.connection.RealCall", "okhttp3.RealCall")) {
      add(
          calls,
          in(type, "execute("),
          call -> Endpoints.of(Getters.get(Getters.get(call, "request"), "url"), "host", "port"),
          (call, cause) -> Getters.get(call, "cancel"));
    }
    for (String type :
        List.of(
            "org.eclipse.jetty.client.transport.HttpRequest",
            "org.eclipse.jetty.client.HttpRequest")) {
      add(
          calls,
          in(type, "send()"),
          call -> Endpoints.of(call, "getHost", "getPort"),
          (call, cause) -> Getters.get(call, "abort", Throwable.class, cause));
    }
  }

  private static void add(
      OutboundCalls calls, HookPoint point, Addresser addresser, Aborter aborter) {
    calls.hooks.add(
        point,
        (thread, subject, none) -> {
          if (subject == null || thread.holder.serving == null || !calls.areWatchedOn(thread)) {
            return null;
          }
          OutboundCall call =
              new OutboundCall(thread.holder) {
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
          boolean outer = thread.calls.inBlockingCall;
          Hook.Exit exit =
              Hook.both(
                  calls.during(call, false),
                  (result, failure) -> thread.calls.inBlockingCall = outer);
          thread.calls.inBlockingCall = true;
          return exit;
        });
  }
}
