package dev.txhound.instrument.integration.mockito;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;
import static dev.txhound.support.reflect.Getters.get;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.io.MockProbe;
import dev.txhound.support.library.Api;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.reflect.Getters;
import java.lang.reflect.Method;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** Mockito. */
@NullMarked
public final class MockitoIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("Mockito", "org.mockito:mockito-core").at("4.5.1", "5.24.0");
    fit.reads("org.mockito.internal.invocation.InvocationMatcher", "getInvocation()");
    fit.reads("org.mockito.invocation.InvocationOnMock", "getMock()", "getMethod()");
    fit.reads("org.mockito.Mockito", "mockingDetails(Object).isSpy()");
    fit.texts("MockitoMock");
  }

  @Override
  public void describe(Library library) {
    library.mocks(".+\\$MockitoMock\\$.*");
    library.proxies("(.+?)\\$MockitoMock\\$.*", "$1");
  }

  @Override
  public void declare(Apis apis) {
    apis.add(Api.Kind.STUBS, "org.mockito.(BDD)?Mockito").methods("when|given");
  }

  @Override
  public void install(Probes probes) {
    String stubbing = "org.mockito.internal.stubbing.";
    // Mockito skips a method's body, hook and all. Verifying and doReturn never come this way.
    probes.mocks.answers(
        in(stubbing + "InvocationContainerImpl", "setInvocationForPotentialStubbing(")
            .passing(argument(0)),
        matcher -> callOf(get(matcher, "getInvocation"), false));
    // A spy runs the real method, unless it has been given an answer.
    probes.mocks.answers(
        in(stubbing + "StubbedInvocationMatcher", "answer(").passing(argument(0)),
        invocation -> callOf(invocation, true));
  }

  private static MockProbe.@Nullable Invocation callOf(@Nullable Object invocation, boolean ofSpy)
      throws ReflectiveOperationException {
    Object mock = get(invocation, "getMock");
    Method method = (Method) get(invocation, "getMethod");
    return invocation == null || mock == null || method == null || isSpy(invocation, mock) != ofSpy
        ? null
        : new MockProbe.Invocation(mock, method);
  }

  private static boolean isSpy(Object invocation, Object mock) throws ReflectiveOperationException {
    if (mock instanceof Class) {
      return false;
    }
    Class<?> mockito =
        Class.forName("org.mockito.Mockito", false, invocation.getClass().getClassLoader());
    return Getters.is(
        mockito.getMethod("mockingDetails", Object.class).invoke(null, mock), "isSpy");
  }
}
