package dev.txhound.instrument.integration.okhttp;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.field;
import static dev.txhound.support.config.Operation.SEND;
import static dev.txhound.support.reflect.Getters.get;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.Endpoints;
import dev.txhound.instrument.probe.call.BlockingClientProbe;
import dev.txhound.instrument.probe.io.IoHooks;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import dev.txhound.watch.targets.Target;
import java.util.List;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** OkHttp. */
@NullMarked
public final class OkHttpIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("OkHttp")
        .in("com.squareup.okhttp3:okhttp")
        .at("3.14.9", "4.3.1", "4.4.0", "4.9.3")
        .in("com.squareup.okhttp3:okhttp-jvm")
        .at("5.5.1")
        .before("4.4.0", "okhttp3.RealCall")
        .since("4.4.0", "connection.RealCall");
    fit.reads("okhttp3.Call", "request().url().host()", "request().url().port()", "cancel()");
  }

  @Override
  public void describe(Library library) {
    library.is(Role.WAITS_FOR_IO);
    library.classes(Role.HTTP_CLIENT, "okhttp3.internal.http1.");
  }

  @Override
  public void declare(Apis apis) {
    apis.client("okhttp3.Call").methods("execute|enqueue");
  }

  @Override
  public void install(Probes probes) {
    IoHooks.TargetFinder<Object, Void> url = (request, none) -> target(request);
    for (String call : List.of("okhttp3.internal.connection.RealCall", "okhttp3.RealCall")) {
      probes.io.add(SEND, in(call, "execute(").passing(field("originalRequest")), url);
      probes.io.addAsynchronous(SEND, in(call, "enqueue(").passing(field("originalRequest")), url);
      BlockingClientProbe.declare(
          probes.calls,
          in(call, "execute("),
          running -> target(get(running, "request")),
          (running, cause) -> get(running, "cancel"));
    }
  }

  private static @Nullable Target target(@Nullable Object request)
      throws ReflectiveOperationException {
    return Endpoints.of(get(request, "url"), "host", "port");
  }
}
