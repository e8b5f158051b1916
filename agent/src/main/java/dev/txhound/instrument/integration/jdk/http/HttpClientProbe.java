package dev.txhound.instrument.integration.jdk.http;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;
import static dev.txhound.support.config.Operation.SEND;

import dev.txhound.instrument.probe.Endpoints;
import dev.txhound.instrument.probe.io.IoHooks;
import dev.txhound.watch.targets.Target;
import java.net.http.HttpRequest;
import org.jspecify.annotations.Nullable;

/** {@code java.net.http.HttpClient}, whose bytes move on its own threads. */
public final class HttpClientProbe {
  private HttpClientProbe() {}

  public static void declare(IoHooks io) {
    String client = "jdk.internal.net.http.HttpClientImpl";
    io.add(SEND, in(client, "send(").passing(argument(0)), HttpClientProbe::endpoint);
    io.addAsynchronous(
        SEND, in(client, "sendAsync(").passing(argument(0)), HttpClientProbe::endpoint);
  }

  private static @Nullable Target endpoint(@Nullable Object request, @Nullable Object none) {
    return request == null ? null : Endpoints.of(((HttpRequest) request).uri());
  }
}
