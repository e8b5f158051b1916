package dev.txhound.instrument.probe.server;

import org.jspecify.annotations.Nullable;

/** How to read one server's exchange, which is its object for a request and its response. */
public interface Server {
  /** These three are called as a request begins, on its own thread. */
  @Nullable Object method(Object exchange) throws ReflectiveOperationException;

  /** It may have its query. */
  @Nullable Object path(Object exchange) throws ReflectiveOperationException;

  @Nullable Object header(Object exchange, String name) throws ReflectiveOperationException;

  /** The declared path by which it found the handler, if the server itself knows one. */
  default @Nullable String mapping(Object exchange) throws ReflectiveOperationException {
    return null;
  }

  /**
   * The JDK's channel beneath any TLS. This and the rest are called from any thread, even as the
   * exchange is recycled, so they must change nothing.
   */
  @Nullable Object channel(Object exchange) throws ReflectiveOperationException;

  boolean isAnswered(Object exchange, String method) throws ReflectiveOperationException;

  /** For a server that shows an HTTP/2 reset in a field, and through no call. */
  default boolean isReset(Object exchange) throws ReflectiveOperationException {
    return false;
  }

  /** Whether a response whose head is sent needs no more bytes, though nobody has closed it. */
  static boolean isWhole(String method, long status, long length, long written) {
    return method.equals("HEAD")
        || status == 204
        || status == 304
        || (length >= 0 && written >= length);
  }
}
