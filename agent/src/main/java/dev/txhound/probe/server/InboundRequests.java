package dev.txhound.probe.server;

import static dev.txhound.reflect.Getters.get;
import static java.util.Objects.requireNonNull;

import dev.txhound.caller.Request;
import dev.txhound.caller.RequestPart;
import dev.txhound.probe.Hook;
import dev.txhound.probe.Hooks;
import dev.txhound.support.WeakIdentityMap;
import dev.txhound.track.Holder;
import dev.txhound.weave.HookPoint;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The requests of all servers, each found again by its exchange. */
final class InboundRequests {
  /** Finds the exchange from a hook's subject. Null if there is none. */
  @FunctionalInterface
  interface Finder {
    @Nullable Object find(@Nullable Object subject) throws ReflectiveOperationException;
  }

  private static final List<String> TRACE_HEADERS = List.of("traceparent", "b3", "X-B3-TraceId");

  final Hooks hooks;
  private final HangUps hangUps;
  private final WeakIdentityMap<Request> requests = new WeakIdentityMap<>();

  InboundRequests(Hooks hooks, HangUps hangUps) {
    this.hooks = hooks;
    this.hangUps = hangUps;
  }

  /** The method serves a request, for the first time or again. */
  void dispatches(HookPoint point, Server server, Finder finder) {
    hooks.add(
        point,
        (thread, subject, none) -> {
          Object exchange = finder.find(subject);
          if (exchange == null) {
            return null;
          }
          Request request = requests.get(exchange);
          if (request == null) {
            request = describe(server, exchange);
            requests.put(exchange, request);
          }
          return serve(thread.holder, exchange, request);
        });
  }

  /** The method does more work for a request that has begun. */
  void resumes(HookPoint point, Finder finder) {
    hooks.add(
        point,
        (thread, subject, none) -> {
          Object exchange = finder.find(subject);
          Request request = requests.get(exchange);
          return exchange == null || request == null
              ? null
              : serve(thread.holder, exchange, request);
        });
  }

  /** The method readies the exchange for another request. */
  void recycles(HookPoint point) {
    hooks.add(
        point,
        (thread, exchange, none) -> {
          end(requireNonNull(exchange));
          return null;
        });
  }

  void clientLeft(@Nullable Object exchange) throws ReflectiveOperationException {
    Request request = requests.get(exchange);
    if (request != null) {
      request.clientLeft();
    }
  }

  private Request describe(Server server, Object exchange) throws ReflectiveOperationException {
    Object trace = null;
    for (int i = 0; trace == null && i < TRACE_HEADERS.size(); i++) {
      trace = server.header(exchange, TRACE_HEADERS.get(i));
    }
    String method = String.valueOf(server.method(exchange));
    Request request =
        new Request(
            method,
            String.valueOf(server.path(exchange)),
            Objects.toString(trace, null),
            new Client(server, exchange, method));
    String mapping = server.mapping(exchange);
    if (mapping != null) {
      request.mapped(mapping);
    }
    return request;
  }

  private Hook.@Nullable Exit serve(Holder holder, Object exchange, Request request) {
    RequestPart outer = holder.serving;
    if (outer != null && outer.request == request && outer.isDispatch()) {
      return null;
    }
    Hook.Exit exit =
        (result, failure) -> {
          holder.serving = outer;
          if (request.dispatchReturned() && !request.hasEnded() && !request.isUnanswered()) {
            request.answeredInDispatch();
            end(exchange);
          }
        };
    holder.serving = new RequestPart(request);
    request.dispatched();
    return exit;
  }

  private void end(Object exchange) {
    Request request = requests.remove(exchange);
    if (request != null) {
      request.end();
    }
  }

  /** Weak, since the exchange is also the key to it. */
  private final class Client extends WeakReference<Object> implements Request.Client {
    private final Server server;
    private final String method;

    Client(Server server, Object exchange, String method) {
      super(exchange);
      this.method = method;
      this.server = server;
    }

    @Override
    public boolean hasLeft() throws ReflectiveOperationException {
      Object exchange = get();
      return exchange != null
          && (server.isReset(exchange) || hangUps.hasHungUp(server.channel(exchange)));
    }

    @Override
    public boolean isAnswered() throws ReflectiveOperationException {
      Object exchange = get();
      return exchange == null || server.isAnswered(exchange, method);
    }
  }
}
