package dev.txhound.instrument.probe;

import static java.util.Objects.requireNonNull;

import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.instrument.weave.HookTable;
import dev.txhound.log.Problems;
import dev.txhound.watch.work.Tasks;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Where probes declare their hooks. No guarded hook fires inside another, or on the agent's
 * threads.
 */
public final class Hooks {
  private final HookTable table;
  private final Problems problems;
  private final Tasks tasks;
  private final Map<HookPoint<?, ?>, Guard.Around> guards;
  private final boolean findsViolations;

  public Hooks(HookTable table, Problems problems, Tasks tasks) {
    this(table, problems, tasks, Collections.synchronizedMap(new IdentityHashMap<>()), true);
  }

  private Hooks(
      HookTable table,
      Problems problems,
      Tasks tasks,
      Map<HookPoint<?, ?>, Guard.Around> guards,
      boolean findsViolations) {
    this.table = table;
    this.problems = problems;
    this.tasks = tasks;
    this.guards = guards;
    this.findsViolations = findsViolations;
  }

  /**
   * For hooks without which a report may lack a warning or a route, and still rules out a
   * violation.
   */
  public Hooks findingNoViolation() {
    return new Hooks(table, problems, tasks, guards, false);
  }

  /**
   * Hooks that are given the very same point share one call from woven code. The first added is
   * entered first.
   */
  public <S, D> void add(HookPoint<S, D> point, Hook<? super S, ? super D> hook) {
    add(point, hook, false);
  }

  /**
   * For a hook that has nothing to do unless its work has a hold, a request or a test, or the
   * thread or the subject was handed off. A virtual thread gets no context for it.
   */
  public <S, D> void addForWork(HookPoint<S, D> point, Hook<? super S, ? super D> hook) {
    add(point, hook, true);
  }

  @SuppressWarnings("unchecked") // The weaver passes only operands of the point's types.
  public <S, D> void add(
      HookPoint<S, D> point, Hook<? super S, ? super D> hook, boolean onlyForWork) {
    Hook<Object, Object> erased = (Hook<Object, Object>) hook;
    Guard.Around guard = guards.get(point);
    if (guard == null) {
      guard = new Guard.Around(erased);
      guards.put(point, guard);
      addFrequent(point, guard, true);
    } else {
      guard.hook = Hook.both(guard.hook, erased);
    }
    guard.onlyForWork &= onlyForWork;
  }

  /**
   * For a hook that has nothing to do unless its thread has work to follow, or has heard something.
   */
  public <S, D> void addUnlessIdle(HookPoint<S, D> point, Hook<? super S, ? super D> hook) {
    add(point.unlessIdle(), hook, true);
    requireNonNull(guards.get(point)).skipsIdleThreads = true;
  }

  /** For a frequent hook that has its point to itself. It must check the types of its operands. */
  public void addFrequent(HookPoint<?, ?> point, Guard guard, boolean onlyForWork) {
    guard.skipsIdleThreads = point.skipsIdleThreads();
    table.add(findsViolations ? point : point.findingNoViolation(), wired(guard, onlyForWork));
  }

  private Guard wired(Guard guard, boolean onlyForWork) {
    guard.tasks = tasks;
    guard.problems = problems;
    guard.onlyForWork = onlyForWork;
    return guard;
  }

  /** The same in a method that parks its thread. */
  public <S, D> void addBeforePark(HookPoint<S, D> point, Hook<? super S, ? super D> hook) {
    addUnlessIdle(point, hook);
    requireNonNull(guards.get(point)).isBeforePark = true;
  }

  /** For a hook that has nothing to do unless a quick test, which cannot fire another, says so. */
  @SuppressWarnings("unchecked") // As above.
  public <S, D> void addIf(
      HookPoint<S, D> point,
      BiPredicate<@Nullable Object, @Nullable Object> test,
      Hook<? super S, ? super D> hook) {
    RawHook guard = guarded((Hook<Object, Object>) hook, false);
    addUnguarded(
        point,
        (subject, detail) -> test.test(subject, detail) ? guard.apply(subject, detail) : null);
  }

  /** For an unguarded hook to call, where it has more to do after all. */
  public RawHook guarded(Hook<Object, Object> hook, boolean onlyForWork) {
    return wired(new Guard.Around(hook), onlyForWork);
  }

  /** For a very frequent hook that only sets fields, and so cannot fire another. */
  public void addUnguarded(HookPoint<?, ?> point, RawHook hook) {
    table.add(point, hook);
  }

  /** See {@link HookTable#expectSubtypesOf}. */
  public void expectSubtypesOf(String... types) {
    table.expectSubtypesOf(types);
  }
}
