package dev.txhound.watch.verdict;

import dev.txhound.watch.finding.Cause;

/** Thrown in {@code block} mode, in place of I/O inside a transaction. */
public final class BlockedCallException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final boolean leavesBytesInBuffer;

  BlockedCallException(Cause cause, boolean leavesBytesInBuffer) {
    super(
        "txhound blocked "
            + cause.rule
            + ": "
            + cause.describe()
            + " at "
            + cause.site
            + ", with the connection or transaction held since "
            + cause.opener
            + ". "
            + cause.rule.fix());
    this.leavesBytesInBuffer = leavesBytesInBuffer;
  }

  /** Whether a buffer was being flushed, which would send the refused bytes on its next use. */
  public boolean leavesBytesInBuffer() {
    return leavesBytesInBuffer;
  }
}
