package dev.txhound.instrument.integration.vertx;

import static dev.txhound.support.reflect.Getters.get;

import dev.txhound.support.reflect.FieldPath;
import dev.txhound.support.reflect.FieldReader;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** Ends a request of Vert.x's HTTP client, for the clients that build on it. */
public final class VertxClientRequest {
  private static final long HTTP2_CANCEL = 8;
  private static final FieldReader PIPELINE = new FieldReader("chctx");
  private static final FieldPath RESPONSE_ENDED = new FieldPath("stream.responseEnded");

  private VertxClientRequest() {}

  public static @Nullable Object eventLoopOf(Object request) throws ReflectiveOperationException {
    return get(PIPELINE.read(get(request, "connection")), "executor");
  }

  /**
   * Must run on its event loop. After the response's end it does nothing, since a reset would then
   * close a connection that may be another call's.
   */
  public static @Nullable Object reset(Object request, Exception cause)
      throws ReflectiveOperationException {
    if (!Boolean.FALSE.equals(RESPONSE_ENDED.read(request))) {
      return null;
    }
    Method reset = request.getClass().getMethod("reset", long.class, Throwable.class);
    return reset.invoke(request, HTTP2_CANCEL, cause);
  }
}
