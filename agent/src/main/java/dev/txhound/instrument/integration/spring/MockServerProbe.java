package dev.txhound.instrument.integration.spring;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;

import dev.txhound.instrument.probe.Endpoints;
import dev.txhound.instrument.probe.io.IoHooks;
import dev.txhound.support.config.Operation;
import dev.txhound.support.reflect.Getters;
import java.net.URI;
import java.util.Objects;

/** Spring's {@code MockRestServiceServer}, which answers a request that production would send. */
final class MockServerProbe {
  private MockServerProbe() {}

  static void declare(IoHooks io) {
    io.add(
        Operation.SEND,
        in(
                "org.springframework.test.web.client.AbstractRequestExpectationManager",
                "validateRequest(")
            .passing(argument(0)),
        (request, none) -> {
          URI uri = (URI) Getters.get(request, "getURI");
          return uri == null
              ? null
              : Endpoints.of(
                  Objects.toString(uri.getHost(), "mock-server"), uri.getPort(), uri.getScheme());
        });
  }
}
