package dev.txhound.targets;

import dev.txhound.config.AllowList;
import dev.txhound.stack.CallStack;
import dev.txhound.stack.Site;

/** A method that the option {@code io} names, and that stands for the network behind it. */
public final class NamedMethod extends Target {
  private final String className;
  private final String method;

  public NamedMethod(String className, String method) {
    this.className = className;
    this.method = method;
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
