package dev.txhound.instrument.integration.ktor;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;
import static dev.txhound.support.reflect.Getters.get;
import static java.util.Objects.requireNonNull;

import dev.txhound.instrument.probe.Endpoints;
import dev.txhound.instrument.probe.call.AsynchronousCall;
import dev.txhound.instrument.probe.call.OutboundCalls;
import dev.txhound.support.WeakIdentityMap;
import dev.txhound.support.reflect.Getters;
import dev.txhound.watch.targets.Target;
import dev.txhound.watch.track.Holder;
import dev.txhound.watch.zombie.Cancellations;
import java.io.IOException;
import java.util.Iterator;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * The calls of Ktor's client, on any engine. Each has a job of its own, and is ended by cancelling
 * that, as Ktor's request timeout would.
 */
final class CallProbe {
  private static final String ENGINE = "io.ktor.client.engine.HttpClientEngineKt";

  private CallProbe() {}

  static void declare(OutboundCalls calls) {
    WeakIdentityMap<Target> targets = new WeakIdentityMap<>();
    calls.hooks.addForWork(
        in(ENGINE, "validateHeaders(").passing(argument(0)),
        (thread, request, none) -> {
          if (request != null && calls.areWatchedInRequestOn(thread)) {
            targets.put(
                requireNonNull(get(request, "getExecutionContext")),
                requireNonNull(Endpoints.of(get(request, "getUrl"), "getHost", "getPort")));
          }
          return null;
        });
    calls.hooks.addForWork(
        in(ENGINE, "createCallContext(").passing(argument(1)),
        (thread, job, none) -> {
          Target target = job == null ? null : targets.remove(job);
          return job == null || target == null
              ? null
              : (context, failure) -> calls.add(new Exchange(thread.work(), job, target));
        });
  }

  private static final class Exchange extends AsynchronousCall {
    private final Object job;
    private final Target target;

    /** The job's latest child. A redirect makes another. */
    private @Nullable Object attempt;

    Exchange(Holder holder, Object job, Target target) throws ReflectiveOperationException {
      super(holder);
      this.job = job;
      this.target = target;
      Iterator<?> children = (Iterator<?>) get(get(job, "getChildren"), "iterator");
      requireNonNull(children).forEachRemaining(child -> attempt = child);
    }

    /** The job is finishing once its caller has the response, which may stream on after that. */
    @Override
    protected boolean isRunning() throws ReflectiveOperationException {
      Object state = get(job, "getState$kotlinx_coroutines_core");
      return Getters.is(attempt, "isActive")
          && state != null
          && !state.getClass().getName().endsWith("$Finishing");
    }

    @Override
    protected Target target() {
      return target;
    }

    /** The caller is thrown the cause. */
    @Override
    protected void stop(Cancellations.Reason reason) throws ReflectiveOperationException {
      IOException cause = OutboundCalls.timeout(reason);
      CancellationException cancellation = new CancellationException(cause.getMessage());
      cancellation.initCause(cause);
      get(job, "cancel", CancellationException.class, cancellation);
    }
  }
}
