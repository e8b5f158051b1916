package dev.txhound.instrument.integration.resteasy;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;
import static dev.txhound.instrument.weave.Operand.field;
import static dev.txhound.support.reflect.Getters.get;
import static java.util.Objects.requireNonNull;

import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.integration.vertx.VertxClientRequest;
import dev.txhound.instrument.probe.Endpoints;
import dev.txhound.instrument.probe.call.AsynchronousCall;
import dev.txhound.instrument.probe.call.OutboundCalls;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.support.WeakIdentityMap;
import dev.txhound.support.library.Role;
import dev.txhound.watch.targets.Target;
import dev.txhound.watch.track.Holder;
import dev.txhound.watch.zombie.Cancellations;
import java.lang.ref.WeakReference;
import java.net.URI;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** The calls of Quarkus's REST client, each of which is ended by resetting Vert.x's request. */
final class ReactiveCallProbe {
  private final Probes probes;

  /** Vert.x's request, by the context of its call, which it refers to. */
  private final WeakIdentityMap<WeakReference<Object>> requests = new WeakIdentityMap<>();

  ReactiveCallProbe(Probes probes) {
    this.probes = probes;
  }

  void declare() {
    OutboundCalls calls = probes.calls;
    for (HookPoint<Object, Void> writes : ReactiveClientProbe.writes()) {
      calls.hooks.add(
          writes.passing(field("val$requestContext"), argument(0)),
          (thread, context, request) -> {
            requests.put(requireNonNull(context), new WeakReference<>(request));
            return null;
          });
    }
    calls.hooks.addForWork(
        in("org.jboss.resteasy.reactive.client.impl.AsyncInvokerImpl", "performRequestInternal(")
            .passing(field("uri", URI.class)),
        (thread, uri, none) ->
            !calls.areWatchedInRequestOn(thread)
                ? null
                : (context, failure) -> {
                  // Another overload gives the future of the same call.
                  if (context != null && !(context instanceof Future)) {
                    calls.add(new Exchange(thread.work(), context, uri));
                  }
                });
  }

  private final class Exchange extends AsynchronousCall {
    private final Object context;
    private final Future<?> answer;
    private final @Nullable URI uri;

    Exchange(Holder holder, Object context, @Nullable URI uri) throws ReflectiveOperationException {
      super(holder);
      this.context = context;
      this.answer = (Future<?>) requireNonNull(get(context, "getResult"));
      this.uri = uri;
    }

    @Override
    protected boolean isRunning() {
      return !answer.isDone();
    }

    @Override
    protected @Nullable Target target() {
      return Endpoints.of(uri);
    }

    @Override
    protected boolean isAwaited() {
      return requestPart != null
          && requestPart.awaits(
              probes.requests.callbacks.from(
                  answer,
                  link -> probes.libraries.inherits(Role.MEANS_TO_ANSWER, link.getClass())));
    }

    /** One that still waits for a connection is left to the next try. */
    @Override
    protected void stop(Cancellations.Reason reason) throws Exception {
      WeakReference<Object> sent = requests.get(context);
      Object request = sent == null ? null : sent.get();
      if (request != null) {
        stopOn(
            VertxClientRequest.eventLoopOf(request),
            () -> VertxClientRequest.reset(request, OutboundCalls.timeout(reason)));
      }
    }
  }
}
