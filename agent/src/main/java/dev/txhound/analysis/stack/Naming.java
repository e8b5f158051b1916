package dev.txhound.analysis.stack;

import dev.txhound.support.Site;
import dev.txhound.support.library.GeneratedNames;
import java.lang.StackWalker.StackFrame;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Names each frame by the method that somebody wrote. */
public final class Naming {
  private final GeneratedNames generated;
  private final boolean passesOverHandlers;

  private final ClassValue<Boolean> proxies =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return Proxy.isProxyClass(type) || generated.isProxy(type.getName());
        }
      };

  private final @Nullable InlinedLines inlined;

  Naming(GeneratedNames generated, boolean passesOverHandlers, @Nullable InlinedLines inlined) {
    this.inlined = inlined;
    this.generated = generated;
    this.passesOverHandlers = passesOverHandlers;
  }

  public boolean isProxy(Class<?> type) {
    return proxies.get(type);
  }

  boolean isProxy(StackTraceElement frame) {
    return generated.isProxy(frame.getClassName());
  }

  /** Whether a proxy of the JDK's has handed a call to this frame, which may only pass it on. */
  boolean isHandler(StackFrame frame) {
    return passesOverHandlers
        && InvocationHandler.class.isAssignableFrom(frame.getDeclaringClass())
        && frame.getMethodName().equals("invoke");
  }

  /**
   * Its written class and method. Cheaper than its site, since a frame's line must be looked up.
   */
  Map.Entry<String, String> methodOf(StackFrame frame) {
    return generated.written(frame.getClassName(), frame.getMethodName());
  }

  Site siteOf(StackFrame frame) {
    return site(
        frame.getClassName(), frame.getMethodName(), frame.getFileName(), frame.getLineNumber());
  }

  public Site siteOf(StackTraceElement frame) {
    return site(
        frame.getClassName(), frame.getMethodName(), frame.getFileName(), frame.getLineNumber());
  }

  private Site site(String className, String method, @Nullable String file, int line) {
    Map.Entry<String, String> written = generated.written(className, method);
    return new Site(
        written.getKey(),
        written.getValue(),
        file,
        inlined == null ? line : inlined.written(className, file, line));
  }
}
