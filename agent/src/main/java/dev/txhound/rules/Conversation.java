package dev.txhound.rules;

import dev.txhound.config.Rule;
import dev.txhound.stack.CallStack;
import dev.txhound.targets.Operation;
import java.lang.StackWalker.StackFrame;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What one thread has had to do, under one hold, with one endpoint, file or program. */
final class Conversation {
  /** After this many excused steps in a row, as of a logger, only some get a stack walk. */
  private static final int ALWAYS_JUDGED_STEPS = 100;

  private static final int THEN_JUDGED_EVERY = 64;

  /** The methods by which an application begins and ends its session with a server. */
  private static final Set<String> COURTESIES =
      Set.of("connect", "login", "authenticate", "logout", "quit", "disconnect", "close");

  final Object key;

  /** Null if it was opened before the hold began. */
  private final @Nullable Account opening;

  private Account latest;
  private @Nullable String firstSender;
  private int likeSteps;

  Conversation(Object key, Operation first, Account account) {
    this.key = key;
    this.opening = first.opens() ? account : null;
    this.latest = account;
  }

  /**
   * The account of a step that needs no verdict of its own, or null.
   *
   * @param maySample says whether more steps on an account may be booked there unseen
   */
  @Nullable Account continuedBy(Operation step, Predicate<Account.Kind> maySample) {
    if (step.awaitsAnswer()) {
      likeSteps = 0;
      return latest;
    }
    if ((step.rule == Rule.FILE_IN_TRANSACTION && openingIs(Account.Kind.CHARGED))
        || (step == Operation.READ && openingIs(Account.Kind.UNTIMED))) {
      return opening;
    }
    likeSteps++;
    return likeSteps > ALWAYS_JUDGED_STEPS
            && likeSteps % THEN_JUDGED_EVERY != 0
            && maySample.test(latest.kind)
        ? latest
        : null;
  }

  /**
   * A connect and the first method that sends over it are one cause, and a second sender is
   * another. A greeting or a farewell, as around a mail, belongs to the calls beside it.
   */
  @Nullable Account accountOf(Cause sender, CallStack stack) {
    if (latest.kind == Account.Kind.CHARGED && isCourtesy(stack)) {
      return latest;
    }
    if (firstSender == null) {
      firstSender = sender.methods;
    }
    return openingIs(Account.Kind.CHARGED) && firstSender.equals(sender.methods) ? opening : null;
  }

  private static boolean isCourtesy(CallStack stack) {
    List<StackFrame> client = stack.aboveApplication();
    return !client.isEmpty() && COURTESIES.contains(client.get(client.size() - 1).getMethodName());
  }

  private boolean openingIs(Account.Kind kind) {
    return opening != null && opening.kind == kind;
  }

  void judged(Account account) {
    if (account != latest) {
      likeSteps = 0;
    }
    latest = account;
  }
}
