package dev.txhound.instrument.integration.spring;

import static dev.txhound.instrument.weave.HookPoint.beforeCallsOf;
import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.THIS;
import static dev.txhound.instrument.weave.Operand.argument;
import static dev.txhound.instrument.weave.Operand.field;

import dev.txhound.analysis.stack.CallingLines;
import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.Hooks;
import dev.txhound.instrument.probe.JdbcContext;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.instrument.probe.jdbc.call.CallingLineProbe;
import dev.txhound.instrument.probe.transaction.TransactionManagers;
import dev.txhound.support.Site;
import dev.txhound.support.reflect.FieldReader;
import dev.txhound.support.reflect.Getters;
import dev.txhound.watch.track.DeclaredMethods;
import dev.txhound.watch.track.DeclaredOpener;
import dev.txhound.watch.track.Outcome;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Puts Spring's transaction managers behind the seam. To save stack walks, the annotated method or
 * the calling line is noted on the way in, and holds while the manager that it is meant for begins.
 */
final class TransactionManagerProbe {
  private static final String SPRING = "org.springframework.transaction.";
  private static final FieldReader PROXY = new FieldReader("proxy");
  private static final FieldReader METHOD = new FieldReader("method");

  private static final FieldReader TARGET = new FieldReader("target");
  private static final String MANAGER = SPRING + "support.AbstractPlatformTransactionManager";

  private final TransactionManagers managers;
  private final Map<Integer, DeclaredOpener> byLine = new ConcurrentHashMap<>();
  private final ClassValue<Map<Object, DeclaredOpener>> byProxiedMethod =
      new ClassValue<>() {
        @Override
        protected Map<Object, DeclaredOpener> computeValue(Class<?> proxy) {
          return new ConcurrentHashMap<>();
        }
      };

  private final DeclaredMethods declared;

  TransactionManagerProbe(TransactionManagers managers, DeclaredMethods declared) {
    this.declared = declared;
    this.managers = managers;
  }

  // A version without one of these methods loses no finding: its stacks are walked.
  void declare(Hooks hooks) {
    String spring = SPRING.replace('.', '/');
    for (String type : List.of("support/TransactionTemplate", "support/TransactionOperations")) {
      CallingLineProbe.announce(
          hooks, beforeCallsOf(spring + type, "execute(L", "executeWithoutResult(L"));
    }
    CallingLineProbe.announce(
        hooks, beforeCallsOf(spring + "PlatformTransactionManager", "getTransaction(L"));
    hooks.add(
        in(SPRING + "support.TransactionTemplate", "execute(")
            .passing(THIS, field("transactionManager"))
            .ifPresent(),
        (thread, template, manager) -> expect(thread.jdbc, callingLine(thread, template), manager));
    hooks.add(
        in(SPRING + "interceptor.TransactionInterceptor", "invoke(")
            .passing(argument(0))
            .ifPresent(),
        (thread, invocation, none) -> expect(thread.jdbc, proxiedMethod(invocation), null));
    hooks.add(
        in(SPRING + "interceptor.TransactionAspectSupport", "createTransactionIfNecessary(")
            .passing(argument(0), argument(1))
            .ifPresent(),
        (thread, manager, attribute) ->
            expect(
                thread.jdbc, attribute == null ? null : thread.jdbc.takeExpected(null), manager));
    hooks.add(in(MANAGER, "getTransaction(").ifPresent(), this::open);
    hooks.add(
        in(MANAGER, "commit(").passing(argument(0)).ifPresent(),
        (thread, status, none) -> managers.endLocal(thread.work(), status, Outcome.COMMIT));
    hooks.add(
        in(MANAGER, "rollback(").passing(argument(0)).ifPresent(),
        (thread, status, none) -> managers.endLocal(thread.work(), status, Outcome.ROLLBACK));
  }

  private static Hook.@Nullable Exit expect(
      JdbcContext jdbc, @Nullable DeclaredOpener opening, @Nullable Object manager) {
    jdbc.expect(opening, manager);
    return null;
  }

  private Hook.@Nullable Exit open(
      ThreadContext thread, @Nullable Object manager, @Nullable Object none) {
    DeclaredOpener opening = callingLine(thread, manager);
    DeclaredOpener expected = thread.jdbc.takeExpected(manager);
    return managers.beginLocal(
        thread.work(),
        opening != null ? opening : expected,
        status -> Getters.is(status, "isNewTransaction"));
  }

  private @Nullable DeclaredOpener callingLine(ThreadContext thread, @Nullable Object receiver) {
    int line = thread.work().line.take(receiver, false);
    if (line == CallingLines.NONE) {
      return null;
    }
    DeclaredOpener known = byLine.get(line);
    return known != null ? known : byLine.computeIfAbsent(line, managers::calledAt);
  }

  private @Nullable DeclaredOpener proxiedMethod(@Nullable Object invocation) {
    Object proxy = PROXY.read(invocation);
    Object method = METHOD.read(invocation);
    if (proxy == null || !(method instanceof Method)) {
      return null;
    }
    Map<Object, DeclaredOpener> methods = byProxiedMethod.get(proxy.getClass());
    DeclaredOpener known = methods.get(method);
    if (known != null) {
      return known;
    }
    Object target = TARGET.read(invocation);
    if (target != null) {
      noteEntered(target.getClass(), ((Method) method).getName());
    }
    DeclaredOpener made = managers.behindProxy(proxy.getClass(), (Method) method);
    return methods.computeIfAbsent(method, first -> made);
  }

  /** A scan knows it by the class that declares it, which may be any of these. */
  private void noteEntered(Class<?> target, String method) {
    for (Class<?> type = target;
        type != null && type != Object.class;
        type = type.getSuperclass()) {
      declared.entered(new Site(type.getName(), method, null, 0));
    }
  }
}
