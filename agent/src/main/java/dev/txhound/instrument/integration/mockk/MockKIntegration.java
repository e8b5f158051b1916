package dev.txhound.instrument.integration.mockk;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;
import static dev.txhound.support.reflect.Getters.get;
import static java.util.Objects.requireNonNull;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.io.MockProbe;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** MockK. */
@NullMarked
public final class MockKIntegration implements Integration {
  private static final String STUBS = "io.mockk.impl.stub.";

  @Override
  public void fits(Fit fit) {
    String kotlin = "org.jetbrains.kotlin:kotlin-stdlib:";
    String jars = "io.mockk:mockk-dsl-jvm,mockk-agent-jvm";
    fit.range("MockK")
        .in("io.mockk:mockk", jars, kotlin + "1.6.21")
        .at("1.12.4")
        .in("io.mockk:mockk-jvm", jars, kotlin + "2.4.21")
        .at("1.14.12");
    fit.reads("io.mockk.Call", "getInvocation()");
    fit.reads(
        "io.mockk.Invocation",
        "getStub()",
        "getSelf()",
        "getMethod().getName()",
        "getMethod().getParamTypes()",
        "getMethod().getDeclaringClass().getJClass()");
    fit.texts("Subclass");
  }

  @Override
  public void describe(Library library) {
    library.mocks(".+\\$Subclass\\d+");
    library.proxies("(.+)\\$Subclass\\d+", "$1");
  }

  @Override
  public void install(Probes probes) {
    // Recording and verifying never come this way.
    probes.mocks.answers(
        in(STUBS + "MockKStub", "answer(").passing(argument(0)),
        invocation -> isOfSpy(invocation) ? null : callOf(invocation));
    // A spy runs the real method, unless it has been given an answer.
    probes.mocks.answers(
        in(STUBS + "AnswerAnsweringOpportunity", "answer(").passing(argument(0)).ifPresent(),
        call -> {
          Object invocation = get(call, "getInvocation");
          return isOfSpy(invocation) ? callOf(invocation) : null;
        });
  }

  private static boolean isOfSpy(@Nullable Object invocation) throws ReflectiveOperationException {
    Object stub = get(invocation, "getStub");
    return stub != null && stub.getClass().getName().equals(STUBS + "SpyKStub");
  }

  private static MockProbe.@Nullable Invocation callOf(@Nullable Object invocation)
      throws ReflectiveOperationException {
    Object description = get(invocation, "getMethod");
    Object mock = get(invocation, "getSelf");
    Class<?> declarer = javaClassOf(get(description, "getDeclaringClass"));
    List<Class<?>> parameters = new ArrayList<>();
    for (Object type : (List<?>) requireNonNull(get(description, "getParamTypes"))) {
      parameters.add(javaClassOf(type));
    }
    for (Method method : declarer.getDeclaredMethods()) {
      if (mock != null
          && method.getName().equals(get(description, "getName"))
          && List.of(method.getParameterTypes()).equals(parameters)) {
        return new MockProbe.Invocation(mock, method);
      }
    }
    return null;
  }

  private static Class<?> javaClassOf(@Nullable Object kotlinClass)
      throws ReflectiveOperationException {
    return (Class<?>) requireNonNull(get(kotlinClass, "getJClass"));
  }
}
