package dev.txhound.analysis.stack;

import dev.txhound.support.Site;
import dev.txhound.support.library.GeneratedNames;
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

  boolean isProxy(Frame frame) {
    return frame.isWalked() ? isProxy(frame.type()) : generated.isProxy(frame.className());
  }

  /** Whether a proxy of the JDK's has handed a call to this frame, which may only pass it on. */
  boolean isHandler(Frame frame) {
    return passesOverHandlers
        && frame.isWalked()
        && InvocationHandler.class.isAssignableFrom(frame.type())
        && frame.method().equals("invoke");
  }

  /**
   * Its written class and method. Cheaper than its site, since a frame's line must be looked up.
   */
  Map.Entry<String, String> methodOf(Frame frame) {
    return generated.written(frame.className(), frame.method());
  }

  public Site siteOf(StackTraceElement frame) {
    String type = frame.getClassName();
    String file = frame.getFileName();
    Map.Entry<String, String> written = generated.written(type, frame.getMethodName());
    int line =
        inlined == null
            ? frame.getLineNumber()
            : inlined.written(type, file, frame.getLineNumber());
    return new Site(written.getKey(), written.getValue(), file, line);
  }
}
