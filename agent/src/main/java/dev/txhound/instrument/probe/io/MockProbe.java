package dev.txhound.instrument.probe.io;

import dev.txhound.analysis.reach.Doubles;
import dev.txhound.analysis.stack.Origins;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.support.Site;
import dev.txhound.support.config.Operation;
import dev.txhound.watch.targets.NamedMethod;
import dev.txhound.watch.targets.Target;
import dev.txhound.watch.verdict.HoldIo;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Calls of mocks and fakes, which count if the real method would do I/O. */
public final class MockProbe {
  /** A call that a library answers in place of the real method. */
  public static final class Invocation {
    final Class<?> type;
    final Method method;

    /** The mock of a static method is its class. */
    public Invocation(Object mock, Method method) {
      this.type = mock instanceof Class ? (Class<?>) mock : mock.getClass();
      this.method = method;
    }
  }

  /** Reads a library's own account of a call. Null for one that is not meant. */
  @FunctionalInterface
  public interface Reader {
    @Nullable Invocation read(@Nullable Object subject) throws ReflectiveOperationException;
  }

  private static final List<Operation> INVOCATIONS =
      List.of(Operation.INVOKE, Operation.INVOKE_FOR_FILE, Operation.INVOKE_FOR_PROCESS);

  private final IoHooks io;
  private final Doubles doubles;
  private final @Nullable NamedMethodProbe named;

  public MockProbe(IoHooks io, Doubles doubles, @Nullable NamedMethodProbe named) {
    this.io = io;
    this.doubles = doubles;
    this.named = named;
  }

  /** A fake is whatever the tests' own code has put in place of a type from outside them. */
  public void declareFakes() {
    HookPoint<Object, String> bodies = HookPoint.inMethodsOfTests();
    // Lambdas and the JDK's proxies have no class file to weave.
    HookPoint<Object, String> calls = HookPoint.beforeInterfaceCallsUnderTest();
    for (Operation operation : INVOCATIONS) {
      io.add(operation, bodies, (fake, signature) -> ofFake(operation, fake, signature));
      io.addUntimed(
          operation,
          calls,
          (receiver, signature) ->
              receiver != null && isLambdaOrProxyOfTests(receiver)
                  ? ofFake(operation, receiver, signature)
                  : null);
    }
  }

  private static boolean isLambdaOrProxyOfTests(Object receiver) {
    boolean isProxy = Proxy.isProxyClass(receiver.getClass());
    Object written = isProxy ? Proxy.getInvocationHandler(receiver) : receiver;
    return (isProxy || receiver.getClass().isSynthetic())
        && Origins.isTestCode(written.getClass().getProtectionDomain());
  }

  private @Nullable Target ofFake(
      Operation operation, @Nullable Object fake, @Nullable String signature) {
    return fake == null || signature == null || isNamed(fake.getClass(), signature)
        ? null
        : targetOf(
            operation, fake.getClass(), doubles.behind(fake.getClass(), true, signature, false));
  }

  private boolean isNamed(Class<?> type, String signature) {
    return named != null && named.lists(type, signature.substring(0, signature.indexOf('(')));
  }

  /** The method answers a call of a mock. */
  public void answers(HookPoint<Object, Void> point, Reader reader) {
    for (Operation operation : INVOCATIONS) {
      io.add(operation, point, (subject, none) -> ofMock(operation, reader.read(subject)));
    }
  }

  private @Nullable Target ofMock(Operation operation, @Nullable Invocation call) {
    if (call == null) {
      return null;
    }
    Method method = call.method;
    if (named != null && named.lists(call.type, method.getName())) {
      return operation == Operation.INVOKE ? named.ofDouble(call.type, method.getName()) : null;
    }
    String signature =
        method.getName()
            + MethodType.methodType(method.getReturnType(), method.getParameterTypes())
                .toMethodDescriptorString();
    boolean isStatic = Modifier.isStatic(method.getModifiers());
    return targetOf(operation, call.type, doubles.behind(call.type, false, signature, isStatic));
  }

  private @Nullable Target targetOf(
      Operation operation, Class<?> type, Doubles.@Nullable Real real) {
    if (real == null) {
      return null;
    }
    List<String> ending = doubles.endingOf(real, type, operation.rule, opener(io));
    return ending.isEmpty() ? null : new NamedMethod(real.type, real.method, () -> ending);
  }

  /** Of the hold under which the calling thread works. */
  static Site opener(IoHooks io) {
    HoldIo under = ThreadContext.current().work().io(io.judge);
    return under == null ? Site.UNKNOWN : under.hold().site();
  }
}
