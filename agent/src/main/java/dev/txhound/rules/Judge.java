package dev.txhound.rules;

import dev.txhound.config.AllowList;
import dev.txhound.config.CurrentOptions;
import dev.txhound.config.Level;
import dev.txhound.config.Mode;
import dev.txhound.config.Options;
import dev.txhound.config.Rule;
import dev.txhound.stack.CallStack;
import dev.txhound.stack.Stacks;
import dev.txhound.targets.Endpoint;
import dev.txhound.targets.Operation;
import dev.txhound.targets.Target;
import dev.txhound.track.Hold;
import dev.txhound.track.Lease;
import dev.txhound.track.Transaction;
import dev.txhound.track.Worker;
import java.util.Locale;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Gives the verdict on I/O that a thread is about to do under a hold. */
public final class Judge {
  private static final String SESSION_IN_VIEW =
      "open-session-in-view keeps the connection until the request ends; set spring.jpa.open-in-view=false";
  private static final String AFTER_COMMIT =
      "afterCommit callbacks and @TransactionalEventListener methods run before the connection is returned; make this one @Async";

  private final CurrentOptions options;
  private final Stacks stacks;
  private final Excuses excuses;
  private final Findings findings;
  private final Predicate<Account.Kind> maySample = this::maySample;

  public Judge(CurrentOptions options, Stacks stacks, Excuses excuses, Findings findings) {
    this.options = options;
    this.stacks = stacks;
    this.excuses = excuses;
    this.findings = findings;
  }

  /**
   * Where this thread's I/O would count: a transaction before a lease, its own before another's.
   */
  public @Nullable Trail trailOf(Worker worker, @Nullable HandedOffWork work) {
    Hold own = worker.current();
    if (work != null
        && !work.isOver()
        && (own == null
            || (own instanceof Lease && work.handOff.notes.hold instanceof Transaction))) {
      return work.trail();
    }
    return own == null ? null : HoldNotes.of(own, findings).trail;
  }

  /**
   * Records the operation if it breaks a rule.
   *
   * @return the call to time, or null if its time is of no interest
   * @throws BlockedCallException if it must not happen
   */
  public @Nullable Call judge(Trail trail, Operation operation, Target target) {
    return judge(trail, operation, target, target.conversation());
  }

  /** The same, for steps that belong together by something other than their target. */
  public @Nullable Call judge(Trail trail, Operation operation, Target target, Object key) {
    if (trail.hold() instanceof Lease
        && (operation.rule == Rule.FILE_IN_TRANSACTION || target.isInbound())) {
      return null;
    }
    Conversation conversation = operation.opens() ? null : trail.conversation(key);
    Account account = conversation == null ? null : conversation.continuedBy(operation, maySample);
    if (account == null) {
      account = accountFor(trail, operation, target, conversation);
      if (conversation != null) {
        conversation.judged(account);
      } else if (operation != Operation.LOOK_UP) {
        trail.start(new Conversation(key, operation, account));
      }
    }
    return account.kind == Account.Kind.UNTIMED
        ? null
        : new Call(trail, account, operation.rule, target);
  }

  /** Notes that waiting for this future is waiting for the target. */
  public void expect(Trail trail, Future<?> future, Operation wait, Target target) {
    trail.expect(future::isDone, () -> judge(trail, wait, target));
  }

  private Account accountFor(
      Trail trail, Operation operation, Target target, @Nullable Conversation conversation) {
    Rule rule = trail.hold() instanceof Lease ? Rule.IO_HOLDING_CONNECTION : operation.rule;
    Excuses.Hearing hearing = excuses.hear(operation, target);
    CallStack stack =
        hearing.unlessExcused(
            stacks.capture(
                hearing::excusesEarly,
                needsWholeStack(trail) ? null : trail.hold().site(),
                part -> findings.has(causeOf(rule, trail.hold(), operation, target, part))),
            trail.work == null ? null : trail.work.handOff.stack);
    Cause cause = null;
    Account account;
    if (stack == null) {
      account = hearing.account();
    } else if (target.isAllowedBy(options.get().allowed())
        || isWaived(options.get(), rule, stack)) {
      account = Account.ALLOWED;
    } else {
      cause = causeOf(rule, trail.hold(), operation, target, stack).hint(hint(trail.hold(), stack));
      if (!trail.isHandedOff()
          && mayBlock(options.get(), cause, stack)
          && canBeBlocked(operation, target, stack)) {
        absorbLookup(trail, target, cause, Account.UNTIMED);
        trail.notes.countBlocked(cause);
        throw new BlockedCallException(cause, isFlushing(stack));
      }
      if (operation == Operation.LOOK_UP) {
        return trail.postponeLookup(cause, ((Endpoint) target).host);
      }
      Account ofConnect = conversation == null ? null : conversation.accountOf(cause, stack);
      account = ofConnect != null ? ofConnect : trail.charge(cause);
    }
    if (operation != Operation.LOOK_UP) {
      absorbLookup(trail, target, cause, account);
    }
    return account;
  }

  /**
   * Only what is excused by whose file or socket it is. Another method's step may be a new finding.
   */
  private boolean maySample(Account.Kind kind) {
    return kind != Account.Kind.CHARGED
        && (kind != Account.Kind.ALLOWED || !options.get().allowed().hasMethods());
  }

  /** Otherwise the repeat of a finding is known by the frames from the call down to its opener. */
  private boolean needsWholeStack(Trail trail) {
    return trail.isHandedOff()
        || options.get().mode() != Mode.REPORT
        || options.get().allowed().hasMethods();
  }

  private static Cause causeOf(
      Rule rule, Hold hold, Operation operation, Target target, CallStack stack) {
    return new Cause(rule, hold, target.callerIn(stack, hold.site())).call(operation, target);
  }

  private static void absorbLookup(
      Trail trail, Target target, @Nullable Cause cause, Account account) {
    if (target instanceof Endpoint) {
      trail.absorbLookup((Endpoint) target, cause, account);
    }
  }

  static boolean isWaived(Options options, Rule rule, CallStack stack) {
    AllowList allowed = options.allowed();
    return options.level(rule) == Level.IGNORED
        || (allowed.hasMethods() && stack.hasMethod(allowed::coversMethod));
  }

  static boolean mayBlock(Options options, Cause cause, CallStack stack) {
    return options.mode() == Mode.BLOCK
        && options.level(cause.rule) == Level.VIOLATION
        && !cause.isIn(options.baseline())
        // An exception there would leave the class unusable until the JVM restarts.
        && stack.frames().stream().noneMatch(frame -> frame.getMethodName().equals("<clinit>"));
  }

  private static boolean canBeBlocked(Operation operation, Target target, CallStack stack) {
    // A client's lookup is let through, since only its connect shows whether the port is allowed.
    boolean leadsToConnect =
        operation == Operation.LOOK_UP
            && ((Endpoint) target).port == Endpoint.NO_PORT
            && !stack.aboveApplication().stream()
                .allMatch(frame -> frame.getClassName().startsWith("java.net.Inet"));
    return !operation.awaitsAnswer() && !leadsToConnect;
  }

  private static boolean isFlushing(CallStack stack) {
    return stack.aboveApplication().stream()
        .anyMatch(frame -> frame.getMethodName().toLowerCase(Locale.ROOT).contains("flush"));
  }

  /** Why a connection is held where the code shows no reason for it. */
  private static @Nullable String hint(Hold hold, CallStack stack) {
    if (!(hold instanceof Lease)) {
      return null;
    }
    Worker owner = hold.owner();
    boolean inView = owner != null && owner.sessionInView;
    if (stack.hasMethod(
        (type, method) ->
            type.startsWith("org.springframework.transaction.")
                && method.startsWith("triggerAfter"))) {
      return inView ? AFTER_COMMIT + ". Also, " + SESSION_IN_VIEW : AFTER_COMMIT;
    }
    return inView ? SESSION_IN_VIEW : null;
  }
}
