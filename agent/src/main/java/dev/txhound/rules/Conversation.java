package dev.txhound.rules;

import dev.txhound.config.Rule;
import org.jspecify.annotations.Nullable;

/** What one transaction has had to do with one endpoint, file or program. */
final class Conversation {
  /** After this many like steps in a row, as in a copy loop, only some get a stack walk. */
  private static final int ALWAYS_JUDGED_STEPS = 100;

  private static final int THEN_JUDGED_EVERY = 64;

  final Object key;
  private final boolean openedHere;
  private final Account opening;
  private Account latest;
  private @Nullable String firstSender;
  private int likeSteps;

  Conversation(Object key, Operation first, Account account) {
    this.key = key;
    this.openedHere = first.opens();
    this.opening = account;
    this.latest = account;
  }

  /** The account of a step that needs no verdict of its own, or null. */
  @Nullable Account continuedBy(Operation step) {
    if (step.opens()) {
      return null;
    }
    if (step.awaitsAnswer()) {
      likeSteps = 0;
      return latest;
    }
    if (step.rule == Rule.FILE_IN_TRANSACTION && openedHere && opening.finding() != null) {
      return opening;
    }
    if (step == Operation.READ && openedHere && opening.kind == Account.Kind.UNTIMED) {
      return opening;
    }
    likeSteps++;
    return likeSteps > ALWAYS_JUDGED_STEPS && likeSteps % THEN_JUDGED_EVERY != 0 ? latest : null;
  }

  /**
   * A connect and the first method that sends over it are one cause. A second sender is another.
   */
  @Nullable Finding findingOfConnect(Cause sender) {
    if (firstSender == null) {
      firstSender = sender.methods;
    }
    return openedHere && firstSender.equals(sender.methods) ? opening.finding() : null;
  }

  void judged(Account account) {
    if (account.kind != latest.kind || account.finding() != latest.finding()) {
      likeSteps = 0;
    }
    latest = account;
  }
}
