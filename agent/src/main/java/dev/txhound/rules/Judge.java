package dev.txhound.rules;

import dev.txhound.config.AllowList;
import dev.txhound.config.Level;
import dev.txhound.config.Mode;
import dev.txhound.config.Options;
import dev.txhound.stack.CallStack;
import dev.txhound.stack.Stacks;
import dev.txhound.track.Transaction;
import java.util.Locale;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Gives the verdict on I/O that a thread is about to do inside its transaction. */
public final class Judge {
  private final Options options;
  private final Stacks stacks;
  private final Excuses excuses;
  private final Findings findings;

  public Judge(Options options, Stacks stacks, Excuses excuses, Findings findings) {
    this.options = options;
    this.stacks = stacks;
    this.excuses = excuses;
    this.findings = findings;
  }

  /**
   * Records the operation if it breaks a rule.
   *
   * @return the call to time, or null if its time is of no interest
   * @throws BlockedCallException if it must not happen
   */
  public @Nullable Call judge(Transaction transaction, Operation operation, Target target) {
    return judge(transaction, operation, target, target.conversation());
  }

  /** The same, for steps that belong together by something other than their target. */
  public @Nullable Call judge(
      Transaction transaction, Operation operation, Target target, Object key) {
    TransactionNotes notes = TransactionNotes.of(transaction, findings);
    Conversation conversation = operation.opens() ? null : notes.conversation(key);
    Account account = conversation == null ? null : conversation.continuedBy(operation);
    if (account == null) {
      account = accountFor(notes, operation, target, conversation);
      if (conversation != null) {
        conversation.judged(account);
      } else if (operation != Operation.LOOK_UP) {
        notes.start(new Conversation(key, operation, account));
      }
    }
    return account.kind == Account.Kind.UNTIMED ? null : new Call(notes, account, operation.rule);
  }

  /** Notes that waiting for this future is waiting for the target. */
  public void expect(Transaction transaction, Future<?> future, Operation wait, Target target) {
    TransactionNotes.of(transaction, findings)
        .expect(future, () -> judge(transaction, wait, target));
  }

  /** The thread is about to wait for a future: the call that it waits for, if it started one. */
  public @Nullable Call waiting(Transaction transaction) {
    TransactionNotes notes = TransactionNotes.ifAny(transaction);
    return notes == null ? null : notes.waitForExpected();
  }

  private Account accountFor(
      TransactionNotes notes,
      Operation operation,
      Target target,
      @Nullable Conversation conversation) {
    Excuses.Hearing hearing = excuses.hear(operation, target);
    CallStack stack = hearing.stackUnlessExcused(stacks);
    Account account;
    if (stack == null) {
      account = hearing.account();
    } else if (options.level(operation.rule) == Level.IGNORED || isAllowed(target, stack)) {
      account = Account.io();
    } else {
      return record(notes, operation, target, stack, conversation);
    }
    if (target instanceof Endpoint && operation != Operation.LOOK_UP) {
      notes.absorbLookup((Endpoint) target, null);
    }
    return account;
  }

  private boolean isAllowed(Target target, CallStack stack) {
    AllowList allowed = options.allowed();
    return target.isAllowedBy(allowed)
        || (allowed.hasMethods() && stack.hasMethod(allowed::coversMethod));
  }

  private Account record(
      TransactionNotes notes,
      Operation operation,
      Target target,
      CallStack stack,
      @Nullable Conversation conversation) {
    Cause cause = new Cause(notes.transaction, operation, target, stack);
    boolean blocks = blocks(operation, target, stack);
    if (operation == Operation.LOOK_UP && !blocks) {
      return notes.holdBack(new Lookup(cause, ((Endpoint) target).host));
    }
    Finding finding = conversation == null ? null : conversation.findingOfConnect(cause);
    if (finding == null) {
      finding = findings.of(cause);
    }
    if (target instanceof Endpoint) {
      notes.absorbLookup((Endpoint) target, finding);
    }
    notes.count(finding, blocks);
    if (blocks) {
      throw new BlockedCallException(cause, isFlushing(stack));
    }
    return Account.io().assignTo(finding);
  }

  private boolean blocks(Operation operation, Target target, CallStack stack) {
    return options.mode() == Mode.BLOCK
        && options.level(operation.rule) == Level.VIOLATION
        && !operation.awaitsAnswer()
        && !(operation == Operation.LOOK_UP && leadsToConnect((Endpoint) target, stack))
        // An exception there would leave the class unusable until the JVM restarts.
        && stack.frames().stream().noneMatch(frame -> frame.getMethodName().equals("<clinit>"));
  }

  /** A client's lookup is let through, since only its connect shows whether the port is allowed. */
  private boolean leadsToConnect(Endpoint lookedUp, CallStack stack) {
    return lookedUp.port == Endpoint.NO_PORT
        && !stack.aboveApplication().stream()
            .allMatch(frame -> frame.getClassName().startsWith("java.net.Inet"));
  }

  private static boolean isFlushing(CallStack stack) {
    return stack.aboveApplication().stream()
        .anyMatch(frame -> frame.getMethodName().toLowerCase(Locale.ROOT).contains("flush"));
  }
}
