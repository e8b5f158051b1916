package dev.txhound.watch.targets;

import dev.txhound.analysis.stack.CallStack;
import dev.txhound.support.Site;
import dev.txhound.support.config.AllowList;
import dev.txhound.support.config.Operation;
import java.util.List;

/** The other side of some I/O. Only {@link #shown} may be written down. */
public abstract class Target {
  Target() {}

  public abstract String shown();

  /** What tells two findings apart. */
  public String identity() {
    return shown();
  }

  /** What the steps of one sequence, such as a connect and its sends, have in common. */
  public String sequenceKey() {
    return shown();
  }

  /** Equal for the targets on which one line's step is likely to have one verdict. */
  public int verdictKey(Operation step) {
    return sequenceKey().hashCode();
  }

  /** Whether this is a client of the program's own server. */
  public boolean isInbound() {
    return false;
  }

  /** The part of a stack that makes the call. */
  public CallStack callerIn(CallStack stack, Site opener) {
    return stack;
  }

  /** The names that end a chain of methods to it. Empty where the stack has them. */
  public List<String> ending() {
    return List.of();
  }

  public abstract boolean isAllowedBy(AllowList allowed);
}
