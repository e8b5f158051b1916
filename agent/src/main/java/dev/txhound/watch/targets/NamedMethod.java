package dev.txhound.watch.targets;

import dev.txhound.analysis.stack.CallStack;
import dev.txhound.support.Site;
import dev.txhound.support.config.AllowList;
import java.util.List;
import java.util.function.Supplier;

/**
 * A method that stands for the I/O behind it: a mock's, or one that the option {@code io} names.
 */
public final class NamedMethod extends Target {
  private final String className;
  private final String method;
  private final Supplier<List<String>> ending;

  public NamedMethod(String className, String method, Supplier<List<String>> ending) {
    this.className = className;
    this.method = method;
    this.ending = ending;
  }

  @Override
  public List<String> ending() {
    return ending.get();
  }

  @Override
  public String shown() {
    return className + "#" + method;
  }

  @Override
  public boolean isAllowedBy(AllowList allowed) {
    return allowed.coversMethod(className, method);
  }

  /** So that a mock, a fake and the real thing give one finding. */
  @Override
  public CallStack callerIn(CallStack stack, Site opener) {
    return stack.belowCallOf(className, method, opener);
  }
}
