package dev.txhound.analysis.stack;

import static java.util.Objects.requireNonNull;

import dev.txhound.support.library.Role;
import java.lang.StackWalker.StackFrame;
import org.jspecify.annotations.Nullable;

/** One frame of a stack. A walk gives its class, and of another thread's there are only names. */
public final class Frame {
  private final Origins origins;

  // One of the two is null. A walked frame is read only as far as it matters, since that is slow.
  private final @Nullable StackFrame walked;
  private final @Nullable StackTraceElement named;

  Frame(@Nullable StackFrame walked, @Nullable StackTraceElement named, Origins origins) {
    this.walked = walked;
    this.named = named;
    this.origins = origins;
  }

  boolean isWalked() {
    return walked != null;
  }

  public String className() {
    return walked != null ? walked.getClassName() : element().getClassName();
  }

  public String method() {
    return walked != null ? walked.getMethodName() : element().getMethodName();
  }

  /** Null unless it was walked. */
  public @Nullable String descriptor() {
    return walked != null ? walked.getDescriptor() : null;
  }

  /** It is {@code void} for a name whose class the application cannot see. */
  public Class<?> type() {
    return walked != null ? walked.getDeclaringClass() : origins.classNamed(className());
  }

  public StackTraceElement element() {
    return walked != null ? walked.toStackTraceElement() : requireNonNull(named);
  }

  public Origin origin() {
    return walked != null ? origins.of(type()) : origins.byName(element());
  }

  public boolean has(Role role) {
    return walked != null
        ? origins.libraries.has(role, type())
        : origins.libraries.has(role, className());
  }

  /** Whether a walk has shown a method of the JDBC API, in a driver, a pool or a wrapper. */
  public boolean isJdbcCall() {
    return walked != null && origins.jdbcTypes.isJdbcCall(this);
  }
}
