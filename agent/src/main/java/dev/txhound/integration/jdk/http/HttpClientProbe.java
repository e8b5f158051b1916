package dev.txhound.integration.jdk.http;

import static dev.txhound.targets.Operation.SEND;
import static dev.txhound.weave.HookPoint.in;
import static dev.txhound.weave.Operand.argument;

import dev.txhound.probe.Endpoints;
import dev.txhound.probe.io.IoHooks;
import dev.txhound.targets.Target;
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
