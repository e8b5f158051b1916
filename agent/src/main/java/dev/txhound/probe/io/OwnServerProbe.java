package dev.txhound.probe.io;

import dev.txhound.caller.TestRun;
import dev.txhound.gate.TestRequests;
import dev.txhound.probe.Endpoints;
import dev.txhound.probe.Hook;
import dev.txhound.probe.Hooks;
import dev.txhound.probe.Servlets;
import dev.txhound.probe.ThreadContext;
import dev.txhound.reflect.Getters;
import dev.txhound.targets.Endpoint;
import dev.txhound.targets.Operation;
import dev.txhound.targets.Target;
import dev.txhound.track.Holder;
import dev.txhound.weave.HookPoint;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * In {@code fail} mode, both ends of a request to a server in this JVM, in a transaction or not.
 */
final class OwnServerProbe {
  private final TestRequests requests;
  private final Endpoints endpoints;

  OwnServerProbe(TestRequests requests, Endpoints endpoints) {
    this.requests = requests;
    this.endpoints = endpoints;
  }

  /** For servers that read a request on one thread and serve it on another. */
  void declare(Hooks hooks) {
    for (HookPoint service : Servlets.service()) {
      hooks.add(service, this::serve);
    }
  }

  private Hook.@Nullable Exit serve(
      ThreadContext thread, @Nullable Object request, @Nullable Object none)
      throws ReflectiveOperationException {
    // A mock request has a port too, on which nothing listens, and must not be asked for it.
    if (request == null || request.getClass().getName().contains("Mock")) {
      return null;
    }
    Object port = Getters.get(request, "getLocalPort");
    if (!(port instanceof Integer) || !endpoints.listeners.isListening((Integer) port)) {
      return null;
    }
    TestRun before = thread.holder.test;
    requests.serving(thread.holder, (Integer) port);
    return (result, failure) -> thread.holder.test = before;
  }

  /** Adds to the hook of a network operation. */
  Hook around(Hook hook, Operation operation, IoHooks.TargetFinder finder) {
    return Hook.both(
        (thread, subject, detail) ->
            thread.excused ? null : note(thread.holder, operation, finder, subject, detail),
        hook);
  }

  private Hook.@Nullable Exit note(
      Holder holder,
      Operation operation,
      IoHooks.TargetFinder finder,
      @Nullable Object subject,
      @Nullable Object detail)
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
