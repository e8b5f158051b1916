package dev.txhound.probe.io;

import static dev.txhound.targets.Operation.SEND;
import static dev.txhound.weave.HookPoint.in;
import static dev.txhound.weave.Operand.argument;

import dev.txhound.probe.Endpoints;
import dev.txhound.targets.Target;
import java.net.http.HttpRequest;
import org.jspecify.annotations.Nullable;

/** {@code java.net.http.HttpClient}, whose bytes move on its own threads. */
final class HttpClientProbe {
  private HttpClientProbe() {}

  static void declare(IoHooks io) {
    String client = "jdk.internal.net.http.HttpClientImpl";
    io.add(SEND, in(client, "send(").passing(argument(0)), HttpClientProbe::endpoint);
    io.addAsynchronous(
        SEND, in(client, "sendAsync(").passing(argument(0)), HttpClientProbe::endpoint);
  }

  private static @Nullable Target endpoint(@Nullable Object request, @Nullable Object none) {
    return request == null ? null : Endpoints.of(((HttpRequest) request).uri());
  }
}
