package dev.txhound.instrument.probe.transaction;

import dev.txhound.analysis.stack.CallingLines;
import dev.txhound.analysis.stack.Stacks;
import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.Rules;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.support.WeakIdentityMap;
import dev.txhound.watch.track.DeclaredOpener;
import dev.txhound.watch.track.ManagedTransaction;
import dev.txhound.watch.track.Openers;
import dev.txhound.watch.track.Outcome;
import dev.txhound.watch.track.TestTransaction;
import dev.txhound.watch.track.Transaction;
import dev.txhound.watch.work.Work;
import java.lang.reflect.Method;
import java.util.function.Consumer;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * What a transaction manager's methods mean. A local manager has one connection, and nests its
 * transactions. A global one enlists whatever connection is used, and suspends one transaction for
 * the next. Managers come in layers, so one step may be reported by several nested methods.
 */
@NullMarked
public final class TransactionManagers {
  /** Asks the result of a local manager's begin whether that began a transaction, or joined one. */
  @FunctionalInterface
  public interface IsNew {
    boolean test(Object handle) throws ReflectiveOperationException;
  }

  private final Stacks stacks;
  private final Openers openers;
  private final Consumer<Transaction> leaks;

  /** By the objects that global managers give out for them. */
  private final WeakIdentityMap<ManagedTransaction> byHandle = new WeakIdentityMap<>();

  public TransactionManagers(Rules rules) {

    this.stacks = rules.stacks;
    this.openers = rules.tracker.openers;
    this.leaks = rules.holdInspector::inspectReturned;
  }

  /** For an interceptor, which may run on another thread than the proxy that was called. */
  public DeclaredOpener behindProxy(Class<?> proxy, Method method) {
    return DeclaredOpener.ofProxiedMethod(stacks.methodBehind(proxy, method));
  }

  /** For one of the calling lines, which calls a template or a manager. */
  public DeclaredOpener calledAt(int line) {
    return DeclaredOpener.ofLine(stacks.openerAt(line).site);
  }

  /**
   * The method begins or joins a local transaction, and returns a handle for ending it.
   *
   * @param known saves the stack walk, if the manager's integration knows who is calling
   */
  public Hook.@Nullable Exit beginLocal(Work work, @Nullable DeclaredOpener known, IsNew isNew) {
    if (work.testTransaction() != null && work.testTransaction().isFetching()) {
      return null;
    }
    ManagedTransaction begun = ManagedTransaction.local(work.local(), known);
    Hook.Exit exit =
        (handle, failure) -> {
          work.setLocal(begun.outer);
          // The first to join a test's transaction stands for the one that production would begin.
          if (handle != null
              && (begun.fetchedAtOnce()
                  || (work.testTransaction() != null && begun.outer == null)
                  || isNew.test(handle))) {
            if (known != null && begun.fetched != null) {
              openers.fetchedFor(known, begun.fetched);
            }
            boolean needsSite =
                !begun.fetchedAtOnce()
                    && (!work.isInGlobalTransaction() || work.testTransaction() != null);
            begun.begun(needsSite ? openers.ofBeginning(known) : null);
            begun.handle = handle;
            work.setLocal(begun);
          }
        };
    work.setLocal(begun);
    return exit;
  }

  /** The method ends the local transaction that has this handle. */
  public Hook.@Nullable Exit endLocal(Work work, @Nullable Object handle, Outcome outcome) {
    ManagedTransaction ending = work.local();
    while (ending != null && ending.handle != handle) {
      ending = ending.outer;
    }
    ManagedTransaction found = ending;
    return found == null
        ? null
        : (result, failure) -> {
          work.setLocal(found.outer);
          found.end(failure == null ? outcome : Outcome.ROLLBACK, leaks);
        };
  }

  /** The method begins a global transaction. */
  public Hook.@Nullable Exit begin(ThreadContext thread, @Nullable Object manager) {
    if (thread.jdbc.beginsGlobal()) {
      return null;
    }
    int announced = thread.work().line.take(manager, true);
    int line = announced != CallingLines.NONE ? announced : thread.work().line.beginning();
    Hook.Exit exit =
        (result, failure) -> {
          thread.jdbc.setBeginsGlobal(false);
          if (failure == null) {
            ManagedTransaction begun = ManagedTransaction.global(thread.work());
            TestTransaction test = thread.work().testTransaction();
            begun.begun(
                test != null && test.claims(begun) ? null : openers.ofGlobalBeginning(line));
            thread.work().setGlobal(begun);
          }
        };
    thread.jdbc.setBeginsGlobal(true);
    return exit;
  }

  /**
   * The method returns a handle for the work's global transaction, by which other work can resume
   * it.
   */
  public Hook.@Nullable Exit giveHandle(Work work) {
    ManagedTransaction current = work.global();
    return current == null ? null : (handle, failure) -> remember(handle, current);
  }

  private void remember(@Nullable Object handle, ManagedTransaction transaction) {
    // A manager is asked several times in each transaction.
    int hash = System.identityHashCode(handle);
    if (handle != null && hash != transaction.rememberedHandle) {
      transaction.rememberedHandle = hash;
      byHandle.putIfAbsent(handle, transaction);
    }
  }

  /**
   * The method suspends it, and returns a handle. The work still holds its connections, which wait
   * for it.
   */
  public Hook.@Nullable Exit suspend(Work work) {
    ManagedTransaction current = work.global();
    if (current == null) {
      return null;
    }
    int nested = current.nestedResumes;
    return (handle, failure) -> {
      if (failure == null) {
        remember(handle, current);
        current.nestedResumes = Math.max(0, nested - 1);
        if (nested == 0 && work.global() == current) {
          work.setGlobal(null);
          current.suspendedBy(work);
        }
      }
    };
  }

  /** The method resumes the transaction that has this handle, which takes its connections up. */
  public Hook.@Nullable Exit resume(ThreadContext thread, @Nullable Object handle) {
    if (handle == null || thread.jdbc.beginsGlobal()) {
      return null;
    }
    Work work = thread.work();
    ManagedTransaction running = work.isInGlobalTransaction() ? work.global() : null;
    int nested = running == null ? 0 : running.nestedResumes;
    return (result, failure) -> {
      if (failure != null) {
        return;
      }
      ManagedTransaction known = byHandle.get(handle);
      if (running != null && (known == null || known == running)) {
        running.nestedResumes = nested + 1;
      } else if (known != null && work.global() != known) {
        work.setGlobal(known);
        known.resumedBy(work);
      } else if (known == null && !work.isInGlobalTransaction()) {
        // It was begun in another JVM, or before the agent came.
        work.setGlobal(ManagedTransaction.global(work));
      }
    };
  }

  /** The method ends the transaction that has this handle, or with none the work's own. */
  public Hook.@Nullable Exit end(Work work, @Nullable Object handle, Outcome outcome) {
    ManagedTransaction ending = handle == null ? work.global() : byHandle.get(handle);
    return ending == null
        ? null
        : (result, failure) -> {
          if (work.global() == ending) {
            work.setGlobal(null);
          }
          ending.end(failure == null ? outcome : Outcome.ROLLBACK, leaks);
        };
  }

  /** The method begins a global transaction, runs a test in it, and rolls it back. */
  public Hook.@Nullable Exit wrapTest(Work work) {
    if (work.testTransaction() != null || work.isInGlobalTransaction()) {
      return null;
    }
    TestTransaction test = new TestTransaction(work);
    test.awaitGlobal();
    Hook.Exit exit =
        (result, failure) -> {
          work.setTestTransaction(null);
          test.ended();
        };
    work.setTestTransaction(test);
    return exit;
  }

  /** The method runs code that declares a transaction, in the global one of its caller. */
  public Hook.@Nullable Exit join(Work work) {
    TestTransaction test = work.testTransaction();
    if (test == null || !test.isCurrent() || work.local() != null) {
      return null;
    }
    // It stands for the transaction that production would begin here.
    ManagedTransaction joining = ManagedTransaction.local(null, null);
    joining.begun(openers.ofBeginning(null));
    Hook.Exit exit =
        (result, failure) -> {
          work.setLocal(null);
          test.leave(joining, failure == null ? Outcome.COMMIT : Outcome.ROLLBACK);
        };
    test.join(joining, this);
    work.setLocal(joining);
    return exit;
  }
}
