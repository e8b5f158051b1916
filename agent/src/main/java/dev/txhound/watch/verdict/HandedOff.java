package dev.txhound.watch.verdict;

import dev.txhound.analysis.stack.CallStack;
import dev.txhound.watch.finding.Cause;
import org.jspecify.annotations.Nullable;

/** Work on another thread, whose I/O is a finding only once the hold waits for it. */
public interface HandedOff {
  /** The stack from which it was handed off. Null once the hold has ended. */
  @Nullable CallStack origin();

  /** Equal for stacks of hand-offs that no verdict tells apart. */
  long originKey();

  /** Returns where to book its time. */
  IoCost defer(Cause cause, IoCost cost);
}
