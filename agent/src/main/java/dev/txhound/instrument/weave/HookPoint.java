package dev.txhound.instrument.weave;

import dev.txhound.support.config.MethodList;
import dev.txhound.support.library.Role;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which methods call a hook, and with what. A method is given as the start of its name and
 * descriptor, so {@code "read("} stands for every overload.
 *
 * @param <S> the type of the subject, which is the hook's first operand
 * @param <D> the type of the detail, which is its second
 */
public final class HookPoint<S, D> {
  enum Kind {
    NAMED_CLASS,
    JDBC_CLASSES,
    ANY_CLASS,
    CALL_SITES,
    TASK_RUNS,
    NATIVE_CALLS,
    LISTED_METHODS,
    LISTED_CALLS,
    METHODS_OF_TESTS,
    CALLS_UNDER_TEST
  }

  final Kind kind;
  final String className;
  final List<String> methods;
  Operand<?> subject = Operand.THIS;
  Operand<?> detail = Operand.NOTHING;

  /** A class that has none of these among its constants is not looked into. */
  List<String> constants = List.of();

  /** The bit by which {@link ConstantPool} says that it has. */
  int mention = ConstantPool.JDBC;

  List<StandIn> standIns = List.of();
  boolean isAtEnd;
  boolean skipsIdleThreads;
  boolean isInlined;
  @Nullable Role exceptRole;
  boolean connectionsOnly;
  boolean subclassesOnly;
  @Nullable String concreteClass;
  private @Nullable MethodList listed;
  boolean mayBeFired = true;
  boolean required = true;
  boolean findsViolations = true;
  int hook;

  private HookPoint(Kind kind, String className, String... methods) {
    this.kind = kind;
    this.className = className;
    this.methods = List.of(methods);
  }

  public static HookPoint<Object, Void> in(String className, String... methods) {
    return new HookPoint<>(Kind.NAMED_CLASS, className, methods);
  }

  /**
   * In every class that looks like part of a JDBC driver. Some declare these methods without
   * implementing the interface, and some look-alikes are taken too, so the hook must check.
   */
  public static HookPoint<Object, Void> inJdbcClasses(String... methods) {
    return new HookPoint<>(Kind.JDBC_CLASSES, "", methods);
  }

  /**
   * In every class outside the JDK that declares such a method and has one of these constants, such
   * as the name of a method or an interface. The hook must check its receiver.
   */
  public static HookPoint<Object, Void> inClassesWith(List<String> constants, String... methods) {
    HookPoint<Object, Void> point = new HookPoint<>(Kind.ANY_CLASS, "", methods);
    point.constants = constants;
    return point;
  }

  /**
   * Around each call of {@code Runnable.run} by an executor outside the JDK, or by one of its
   * nested classes. The hook gets the task.
   */
  public static HookPoint<Object, Void> whereExecutorsRunTasks() {
    HookPoint<Object, Void> point = new HookPoint<>(Kind.TASK_RUNS, "");
    point.constants = ExecutorClasses.TYPES;
    point.standIns = List.of(StandIn.RUN);
    return point;
  }

  /**
   * Around each call of these from outside the JDK, unless the thread is idle. The hook gets the
   * receiver.
   */
  public static HookPoint<Object, Void> aroundCallsOf(StandIn... nativeMethods) {
    HookPoint<Object, Void> point = new HookPoint<>(Kind.NATIVE_CALLS, "");
    point.constants = StandIn.NATIVE_NAMES;
    point.standIns = List.of(nativeMethods);
    return point;
  }

  /**
   * Another point in the same methods, as they end. Its subject must be the receiver or a field.
   * Its detail is the failure or the result, or for a primitive result null if that is zero.
   */
  public HookPoint<S, Object> atEnd() {
    HookPoint<S, Object> point = new HookPoint<>(kind, className, methods.toArray(new String[0]));
    point.subject = subject;
    point.constants = constants;
    point.concreteClass = concreteClass;
    point.required = required;
    point.isAtEnd = true;
    return point.neverFired();
  }

  /** The hook is not called on any of the {@link IdleThreads}. */
  public HookPoint<S, D> unlessIdle() {
    skipsIdleThreads = true;
    return this;
  }

  public boolean skipsIdleThreads() {
    return skipsIdleThreads;
  }

  /** For a small hook, in a method that no parked thread is inside of. */
  public HookPoint<S, D> inlined() {
    isInlined = true;
    return this;
  }

  /**
   * In the application's own code, before each call of a method with at most one argument, on a
   * type whose name ends as given. The hook gets the receiver and the line's number among the
   * {@link dev.txhound.analysis.stack.CallingLines}.
   */
  public static HookPoint<Object, Integer> beforeCallsOf(String typeSuffix, String... methods) {
    HookPoint<Object, Integer> point = new HookPoint<>(Kind.CALL_SITES, typeSuffix, methods);
    if (typeSuffix.indexOf('/') > 0 && !typeSuffix.startsWith("java/")) {
      point.constants = List.of(typeSuffix);
    }
    return point;
  }

  /**
   * In each method that is listed, or that might override one that is, so the hook must check. It
   * gets the receiver, if any, and {@code Class#method}.
   */
  public static HookPoint<Object, String> inMethodsLike(MethodList listed) {
    HookPoint<Object, String> point = new HookPoint<>(Kind.LISTED_METHODS, "");
    point.listed = listed;
    return point.passing(Operand.THIS, Operand.METHOD);
  }

  /**
   * Before each call of an interface's method with a listed name. The hook gets the receiver, and
   * the name with the descriptor.
   */
  public static HookPoint<Object, String> beforeInterfaceCallsLike(MethodList listed) {
    HookPoint<Object, String> point = new HookPoint<>(Kind.LISTED_CALLS, "");
    point.listed = listed;
    return point;
  }

  /**
   * In each method of a test's class that may override a client's or one of the application's. The
   * hook gets the receiver, and the name with the descriptor.
   */
  public static HookPoint<Object, String> inMethodsOfTests() {
    return new HookPoint<>(Kind.METHODS_OF_TESTS, "").passing(Operand.THIS, Operand.SIGNATURE);
  }

  /**
   * Once a test's class has loaded, before the application's calls of interfaces outside the JDK.
   * The hook gets the same.
   */
  public static HookPoint<Object, String> beforeInterfaceCallsUnderTest() {
    return new HookPoint<>(Kind.CALLS_UNDER_TEST, "");
  }

  /** A null class or method stands for any. */
  boolean lists(@Nullable String type, @Nullable String method) {
    return listed != null && listed.covers(type, method);
  }

  public <T> HookPoint<T, Void> passing(Operand<T> newSubject) {
    return passing(newSubject, Operand.NOTHING);
  }

  @SuppressWarnings("unchecked") // The operands are all that the type parameters stand for.
  public <T, U> HookPoint<T, U> passing(Operand<T> newSubject, Operand<U> newDetail) {
    subject = newSubject;
    detail = newDetail;
    return (HookPoint<T, U>) this;
  }

  /** Looks only into classes that have one of these constants. */
  public HookPoint<S, D> whereClassHas(String... names) {
    constants = List.of(names);
    return this;
  }

  public HookPoint<S, D> exceptIn(Role role) {
    exceptRole = role;
    return this;
  }

  /** For a method that statements and result sets have too, and that is not wanted in those. */
  public HookPoint<S, D> inConnectionsOnly() {
    connectionsOnly = true;
    return this;
  }

  /**
   * For a method of a class and not of an interface, which a class that extends nothing cannot
   * have.
   */
  public HookPoint<S, D> inSubclassesOnly() {
    subclassesOnly = true;
    return this;
  }

  /** Names the subclass on which the self-test can call an abstract class's methods. */
  public HookPoint<S, D> firedOn(String subclass) {
    concreteClass = subclass;
    return this;
  }

  /** Keeps the self-test from calling a method that would hang or end the JVM if unhooked. */
  public HookPoint<S, D> neverFired() {
    mayBeFired = false;
    return this;
  }

  /** For a method that later versions have moved to another class, which is hooked too. */
  public HookPoint<S, D> ifPresent() {
    required = false;
    return this;
  }

  /** Without it a report may lack a warning or a route, and still rules out a violation. */
  public HookPoint<S, D> findingNoViolation() {
    findsViolations = false;
    return this;
  }

  /** Null unless it is in one named class outside the JDK. */
  public @Nullable String libraryClass() {
    return kind == Kind.NAMED_CLASS && !isInJdk() ? className : null;
  }

  boolean isInJdk() {
    return className.startsWith("java.")
        || className.startsWith("sun.")
        || className.startsWith("jdk.");
  }

  /** A test by the name alone, which spares reading most descriptors. */
  boolean mayMatch(String name) {
    for (String method : methods) {
      if (method.startsWith(name) || name.startsWith(method)) {
        return true;
      }
    }
    return false;
  }

  boolean matches(String nameAndDescriptor) {
    for (String method : methods) {
      if (nameAndDescriptor.startsWith(method)) {
        return true;
      }
    }
    return false;
  }

  String describe(String method) {
    return className + "." + method.split("\\(", 2)[0];
  }
}
