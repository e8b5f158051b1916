package dev.txhound.instrument.integration.vertx;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;

import dev.txhound.instrument.integration.Probes;
import dev.txhound.support.reflect.FieldReader;
import dev.txhound.watch.work.Work;

/** The tasks of {@code executeBlocking} and of worker verticles. */
final class WorkerProbe {
  private static final String TASK = "io.vertx.core.impl.WorkerTask";
  private static final FieldReader PROMISE = new FieldReader("val$promise");

  private WorkerProbe() {}

  static void declare(Probes probes) {
    probes.hooks.addUnlessIdle(
        in("io.vertx.core.impl.TaskQueue", "execute(Ljava/lang/Runnable;")
            .passing(argument(0))
            .ifPresent(),
        (thread, task, none) -> {
          probes.work.submit(thread, task, false);
          // The pool is given the queue's one runner, which runs the tasks of every request.
          return thread.turnTo(new Work(null));
        });
    probes.work.runs(in(TASK, "run(").ifPresent());
    probes.requests.callbacks.passThrough("io.vertx.core.impl.future.");
    probes.requests.callbacks.follow(
        in(TASK, "run(").ifPresent(),
        PROMISE::read,
        probes.libraries,
        "io.vertx.ext.web.impl.RoutingContextImpl",
        "io.vertx.ext.web.impl.RoutingContextWrapper",
        "io.vertx.ext.web.impl.RoutingContextDecorator",
        "io.vertx.ext.web.impl.HttpServerRequestWrapper",
        "io.vertx.core.http.impl.Http1xServerRequest",
        "io.vertx.core.http.impl.Http2ServerRequest",
        "io.vertx.core.http.impl.HttpServerRequestImpl",
        "io.vertx.core.http.impl.http1.Http1ServerRequest");
  }
}
