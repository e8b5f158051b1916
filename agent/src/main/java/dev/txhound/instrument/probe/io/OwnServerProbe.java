package dev.txhound.instrument.probe.io;

import dev.txhound.instrument.probe.Endpoints;
import dev.txhound.instrument.probe.Hook;
import dev.txhound.support.config.Operation;
import dev.txhound.watch.caller.TestRun;
import dev.txhound.watch.gate.TestRequests;
import dev.txhound.watch.targets.Endpoint;
import dev.txhound.watch.targets.Target;
import dev.txhound.watch.track.Holder;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * In {@code fail} mode, both ends of a request to a server in this JVM, in a transaction or not.
 */
public final class OwnServerProbe {
  private final TestRequests requests;
  private final Endpoints endpoints;

  public OwnServerProbe(TestRequests requests, Endpoints endpoints) {
    this.requests = requests;
    this.endpoints = endpoints;
  }

  /** For servers that read a request on one thread and serve it on another. */
  public Hook.@Nullable Exit serve(Holder holder, int port) {
    if (!endpoints.listeners.isListening(port)) {
      return null;
    }
    TestRun before = holder.test();
    requests.serving(holder, port);
    return (result, failure) -> holder.setTest(before);
  }

  /** Adds to the hook of a network operation. */
  <S, D> Hook<S, D> around(
      Hook<S, D> hook, Operation operation, IoHooks.TargetFinder<? super S, ? super D> finder) {
    return Hook.<S, D>both(
        (thread, subject, detail) ->
            thread.io.isExcused() ? null : note(thread.work(), operation, finder, subject, detail),
        hook);
  }

  private <S, D> Hook.@Nullable Exit note(
      Holder holder,
      Operation operation,
      IoHooks.TargetFinder<? super S, ? super D> finder,
      @Nullable S subject,
      @Nullable D detail)
      throws IOException, ReflectiveOperationException {
    Target target;
    try {
      target = finder.find(subject, detail);
    } catch (ClosedChannelException theCallIsAboutToFail) {
      return null;
    }
    if (!(target instanceof Endpoint)
        || !endpoints.listeners.isListening(((Endpoint) target).port)) {
      return null;
    }
    int port = ((Endpoint) target).port;
    boolean receives = operation == Operation.RECEIVE;
    if (receives && target.isInbound()) {
      // At the end of the read, which may begin long before its request is sent.
      return (result, failure) -> requests.serving(holder, port);
    }
    if (receives || target.isInbound()) {
      return null;
    }
    requests.calling(holder, port);
    return (result, failure) -> {
      if (result instanceof Future) {
        requests.goesOn(holder, port, (Future<?>) result);
      }
    };
  }
}
