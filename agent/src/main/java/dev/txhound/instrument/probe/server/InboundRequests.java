package dev.txhound.instrument.probe.server;

import static dev.txhound.support.reflect.Getters.get;
import static java.util.Objects.requireNonNull;

import dev.txhound.instrument.probe.BlindSpots;
import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.Hooks;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.support.WeakIdentityMap;
import dev.txhound.watch.caller.Request;
import dev.txhound.watch.caller.RequestPart;
import dev.txhound.watch.track.Holder;
import dev.txhound.watch.work.ResumableWork;
import dev.txhound.watch.work.Work;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** The requests of all servers, each found again by its exchange. */
public final class InboundRequests {
  /** Finds the exchange from a hook's subject. Null if there is none. */
  @FunctionalInterface
  public interface Finder {
    @Nullable Object find(@Nullable Object subject) throws ReflectiveOperationException;
  }

  /** One request, and the holds that go from each of its dispatches to the next. */
  private static final class Dispatches extends ResumableWork.Runs {
    final Request request;

    Dispatches(Request request) {
      this.request = request;
    }
  }

  private static final List<String> TRACE_HEADERS = List.of("traceparent", "b3", "X-B3-TraceId");

  public final Hooks hooks;
  public final Callbacks callbacks;
  private final HangUps hangUps = new HangUps();
  private final WeakIdentityMap<Dispatches> requests = new WeakIdentityMap<>();

  private final BlindSpots blindSpots;

  public InboundRequests(Hooks hooks, BlindSpots blindSpots) {
    this.blindSpots = blindSpots;
    this.hooks = hooks;
    this.callbacks = new Callbacks(hooks);
  }

  /** The method serves a request, for the first time or again. */
  public void dispatches(HookPoint<Object, Void> point, Server server, Finder finder) {
    hooks.add(point, (thread, subject, none) -> dispatch(thread, server, finder.find(subject)));
  }

  /** The same from any hook, until its exit is left. */
  public Hook.@Nullable Exit dispatch(
      ThreadContext thread, Server server, @Nullable Object exchange)
      throws ReflectiveOperationException {
    if (exchange == null) {
      return null;
    }
    Dispatches known = requests.get(exchange);
    if (known == null) {
      known = new Dispatches(describe(server, exchange));
      requests.put(exchange, known);
    }
    return serve(thread, exchange, known, true);
  }

  /** Null unless it has been dispatched, and has not ended. */
  public @Nullable Request requestOf(@Nullable Object exchange) {
    Dispatches known = requests.get(exchange);
    return known == null ? null : known.request;
  }

  /** The method does more work for a request that has begun. */
  public void resumes(HookPoint<Object, Void> point, Finder finder) {
    hooks.add(
        point,
        (thread, subject, none) -> {
          Object exchange = finder.find(subject);
          Dispatches known = requests.get(exchange);
          // Beside a dispatch that is still running, it is a task and takes nothing over.
          return exchange == null || known == null
              ? null
              : serve(thread, exchange, known, known.request.isSuspended());
        });
  }

  /** The method readies the exchange for another request. */
  public void recycles(HookPoint<Object, Void> point) {
    hooks.add(
        point,
        (thread, exchange, none) -> {
          end(requireNonNull(exchange));
          return null;
        });
  }

  public void clientLeft(@Nullable Object exchange) throws ReflectiveOperationException {
    Dispatches known = requests.get(exchange);
    if (known != null) {
      known.request.clientLeft();
    }
  }

  private Request describe(Server server, Object exchange) throws ReflectiveOperationException {
    blindSpots.knownRequest();
    Object trace = null;
    for (int i = 0; trace == null && i < TRACE_HEADERS.size(); i++) {
      trace = server.header(exchange, TRACE_HEADERS.get(i));
    }
    String method = String.valueOf(server.method(exchange));
    Request request =
        new Request(
            method,
            String.valueOf(server.path(exchange)).split("\\?", 2)[0],
            Objects.toString(trace, null),
            new Client(server, exchange, method));
    String mapping = server.mapping(exchange);
    if (mapping != null) {
      request.mapped(mapping);
    }
    return request;
  }

  private Hook.@Nullable Exit serve(
      ThreadContext thread, Object exchange, Dispatches dispatches, boolean takesOver) {
    Request request = dispatches.request;
    Work outer = thread.work();
    RequestPart running = outer.requestPart();
    if (running != null && running.request == request && running.isDispatch()) {
      return null;
    }
    ResumableWork work = new ResumableWork(outer);
    work.setRequestPart(new RequestPart(request));
    work.goOnFrom(takesOver ? dispatches : new ResumableWork.Runs());
    Hook.Exit exit =
        (result, failure) -> {
          work.leave(Holder.Absence.REQUEST_SUSPENDED);

          if (request.dispatchReturned() && !request.hasEnded() && !request.isUnanswered()) {
            request.answeredInDispatch();
            end(exchange);
          }
        };
    request.dispatched();
    return Hook.both(exit, thread.turnTo(work));
  }

  /**
   * For a method that serves a request on a server of which nothing else may be known.
   *
   * @param goesOn is asked at the end whether the request is suspended, if it still holds something
   */
  public static Hook.@Nullable Exit serveOnAnyServer(
      ThreadContext thread, Callable<Boolean> goesOn) {
    Work outer = thread.work();
    if (outer.servesRequest()) {
      return null;
    }
    Work work = Work.ofUnknownRequest(outer);
    Hook.Exit leaves =
        (result, failure) ->
            work.leave(
                work.holdsAny() && goesOn.call()
                    ? Holder.Absence.REQUEST_SUSPENDED
                    : Holder.Absence.REQUEST_ENDED);
    return Hook.both(leaves, thread.turnTo(work));
  }

  /** From now on the exchange may be another request's. */
  public void end(Object exchange) {
    Dispatches known = requests.remove(exchange);
    if (known != null) {
      known.request.end();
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
