package dev.txhound.watch.verdict;

import dev.txhound.support.config.Operation;
import dev.txhound.support.config.Rule;
import dev.txhound.watch.finding.Cause;
import org.jspecify.annotations.Nullable;

/**
 * The steps that one unit of work takes, under one hold, with one endpoint, file or program: a
 * connect and its sends, or an open and its reads.
 */
final class IoSequence {

  /** Null if it was opened before the hold began. */
  private final @Nullable IoCost opening;

  private IoCost latest;
  private @Nullable String firstSender;

  IoSequence(Operation first, IoCost cost) {
    this.opening = first.opens() ? cost : null;
    this.latest = cost;
  }

  /** Where to book a step that needs no verdict of its own, or null. */
  @Nullable IoCost continuedBy(Operation step) {
    if (step.awaitsAnswer()) {
      return latest;
    }
    boolean goesOn =
        (step.rule == Rule.FILE_IN_TRANSACTION && openingIs(IoCost.Kind.CHARGED))
            || (step == Operation.READ
                && (openingIs(IoCost.Kind.UNTIMED) || openingIs(IoCost.Kind.DATABASE)));
    return goesOn ? opening : null;
  }

  /**
   * A connect and the first method that sends over it are one cause, and a second sender is
   * another. A greeting or a farewell, as around a mail, belongs to the calls beside it.
   */
  @Nullable IoCost costOf(Cause sender, boolean isCourtesy) {
    if (latest.kind == IoCost.Kind.CHARGED && isCourtesy) {
      return latest;
    }
    if (firstSender == null) {
      firstSender = sender.methods;
    }
    return openingIs(IoCost.Kind.CHARGED) && firstSender.equals(sender.methods) ? opening : null;
  }

  private boolean openingIs(IoCost.Kind kind) {
    return opening != null && opening.kind == kind;
  }

  void judged(IoCost cost) {

    latest = cost;
  }
}
