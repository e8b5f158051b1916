package dev.txhound.instrument.integration.micronaut;

import static dev.txhound.instrument.integration.micronaut.ClientProbe.CLIENT;
import static dev.txhound.instrument.integration.micronaut.ClientProbe.PACKAGE;
import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.THIS;
import static dev.txhound.instrument.weave.Operand.argument;
import static dev.txhound.support.reflect.Getters.get;

import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.integration.reactor.ReactorCallbacks;
import dev.txhound.instrument.probe.Endpoints;
import dev.txhound.instrument.probe.call.AsynchronousCall;
import dev.txhound.instrument.probe.call.OutboundCalls;
import dev.txhound.instrument.probe.server.Callbacks;
import dev.txhound.instrument.probe.server.InboundRequests;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.support.WeakIdentityMap;
import dev.txhound.support.reflect.FieldPath;
import dev.txhound.support.reflect.FieldReader;
import dev.txhound.support.reflect.Getters;
import dev.txhound.watch.caller.RequestPart;
import dev.txhound.watch.targets.Target;
import dev.txhound.watch.track.Holder;
import dev.txhound.watch.zombie.Cancellations;
import java.net.URI;
import java.util.List;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * The calls of Micronaut's client. One lasts while its handler is in a channel's pipeline, and is
 * ended by closing that channel or stream.
 */
final class CallProbe {
  private static final String HANDLER = PACKAGE + "Http1ResponseHandler";
  private static final FieldPath HANDLERS_REQUEST = new FieldPath("state.listener.val$request");
  private static final FieldReader LENT_CHANNEL = new FieldReader("channel");
  private static final FieldReader HANDLER_OF_CONTEXT = new FieldReader("handler");

  private final OutboundCalls calls;
  private final InboundRequests requests;

  /** The request is all that the caller's thread and the event loop have in common. */
  private final WeakIdentityMap<Exchange> byRequest = new WeakIdentityMap<>();

  private CallProbe(Probes probes) {
    calls = probes.calls;
    requests = probes.requests;
  }

  static void declare(Probes probes) {
    Callbacks callbacks = probes.requests.callbacks;
    ReactorCallbacks.declare(callbacks);
    callbacks.passThroughAny(Future.class.getName());
    callbacks.passThrough(HANDLER);
    callbacks.passThrough(CLIENT + "$FullHttpResponseHandler");
    callbacks.passThrough("io.micronaut.core.async.publisher.");
    callbacks.passThrough("io.micronaut.core.execution.");
    callbacks.passThrough("io.micronaut.http.reactive.execution.");
    CallProbe probe = new CallProbe(probes);
    probe.declareCurrent();
    probe.declareEarlier();
  }

  private void declareCurrent() {
    String send = "sendRequestWithRedirectsNoFilter(Lio/micronaut/";
    begins(in(CLIENT, send + "http/HttpRequest;").passing(argument(2)));
    for (String client : List.of(CLIENT, PACKAGE + "NettyHttpClient")) {
      begins(in(client, send + "core/propagation/PropagatedContext;Ljava/").passing(argument(3)));
    }
    calls.hooks.add(
        in(HANDLER, "handlerAdded(").passing(THIS, argument(0)),
        (thread, handler, context) -> {
          watch(claim(HANDLERS_REQUEST.read(handler)), context);
          return null;
        });
  }

  /** Before 4.7. */
  private void declareEarlier() {
    begins(in(CLIENT, "applyFilterToResponsePublisher(").passing(argument(1)));
    String send =
        "sendRequestThroughChannel(Lio/micronaut/http/HttpRequest;"
            + "Lio/micronaut/core/type/Argument;Lio/micronaut/core/type/Argument;"
            + "Lreactor/core/publisher/FluxSink;";
    sends(in(CLIENT, send + "L").passing(argument(0), argument(4)));
    sends(in(CLIENT, send + "Z").passing(argument(0), argument(5)));
  }

  private void begins(HookPoint<Object, Void> point) {
    calls.hooks.addForWork(
        point.ifPresent(),
        (thread, request, none) -> {
          if (request != null && calls.areWatchedInRequestOn(thread)) {
            byRequest.put(request, new Exchange(thread.work()));
          }
          return null;
        });
  }

  /** The method adds the handler. Its detail is the channel, or a pool's handle of that. */
  private void sends(HookPoint<Object, Object> point) {
    calls.hooks.add(
        point.ifPresent(),
        (thread, request, connection) -> {
          Exchange call = claim(request);
          if (call == null || connection == null) {
            return null;
          }
          boolean isHandle = connection.getClass().getName().startsWith(PACKAGE);
          Object pipeline = get(isHandle ? LENT_CHANNEL.read(connection) : connection, "pipeline");
          return (result, failure) -> {
            for (String name : List.of("micronaut-full-http-response", "micronaut-http-response")) {
              watch(call, get(pipeline, "context", String.class, name));
            }
          };
        });
  }

  private @Nullable Exchange claim(@Nullable Object request) throws ReflectiveOperationException {
    Exchange call = request == null ? null : byRequest.remove(request);
    if (call != null) {
      call.target = Endpoints.of((URI) get(request, "getUri"));
    }
    return call;
  }

  private void watch(@Nullable Exchange call, @Nullable Object handlersContext) {
    if (call != null && handlersContext != null) {
      call.context = handlersContext;
      calls.add(call);
    }
  }

  private final class Exchange extends AsynchronousCall {
    volatile @Nullable Target target;
    volatile @Nullable Object context;

    Exchange(Holder holder) {
      super(holder);
    }

    @Override
    protected boolean isRunning() throws ReflectiveOperationException {
      return !Getters.is(context, "isRemoved") && Getters.is(get(context, "channel"), "isActive");
    }

    @Override
    protected @Nullable Target target() {
      return target;
    }

    /** Asks the handler, since callers may share one request, and so be mixed up. */
    @Override
    protected boolean isAwaited() {
      Object handler = HANDLER_OF_CONTEXT.read(context);
      RequestPart part = requestPart;
      return part != null
          && handler != null
          && part.awaits(
              requests.callbacks.from(
                  handler, link -> ServerProbe.answers(requests, link, part.request)));
    }

    @Override
    protected void stop(Cancellations.Reason reason) throws Exception {
      stopOn(get(get(context, "channel"), "eventLoop"), () -> isRunning() ? fail(reason) : null);
    }

    /** Closes from the pipeline's head, since a later handler would wait for the answer first. */
    private @Nullable Object fail(Cancellations.Reason reason) throws ReflectiveOperationException {
      Object pipeline = get(context, "pipeline");
      get(get(pipeline, "firstContext"), "close");
      return get(pipeline, "fireExceptionCaught", Throwable.class, OutboundCalls.timeout(reason));
    }
  }
}
