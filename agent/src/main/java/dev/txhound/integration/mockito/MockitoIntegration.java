package dev.txhound.integration.mockito;

import static dev.txhound.reflect.Getters.get;
import static dev.txhound.weave.HookPoint.in;
import static dev.txhound.weave.Operand.argument;

import dev.txhound.integration.Integration;
import dev.txhound.integration.Probes;
import dev.txhound.library.Library;
import dev.txhound.probe.io.NamedMethodProbe;
import dev.txhound.targets.Operation;
import java.lang.reflect.Method;

/** Mockito. */
public final class MockitoIntegration implements Integration {
  @Override
  public void describe(Library library) {
    library.testedWith("5.24.0");
    library.mocks(".+\\$MockitoMock\\$.*");
    library.proxies("(.+?)\\$MockitoMock\\$.*", "$1");
  }

  @Override
  public void install(Probes probes) {
    NamedMethodProbe named = probes.namedMethods;
    if (named == null) {
      return;
    }
    // Mockito skips a method's body, hook and all. Verifying and doReturn never come this way.
    probes.io.add(
        Operation.INVOKE,
        in(
                "org.mockito.internal.stubbing.InvocationContainerImpl",
                "setInvocationForPotentialStubbing(")
            .passing(argument(0)),
        (matcher, none) -> {
          Object invocation = get(matcher, "getInvocation");
          Object mock = get(invocation, "getMock");
          Method method = (Method) get(invocation, "getMethod");
          return mock == null || method == null ? null : named.ofMock(mock, method);
        });
  }
}
