package dev.txhound.instrument.integration.ktor;

import static dev.txhound.support.reflect.Getters.get;

import dev.txhound.instrument.probe.server.Server;
import dev.txhound.support.reflect.FieldReader;
import dev.txhound.support.reflect.Getters;
import org.jspecify.annotations.Nullable;

/** What the engines of Ktor's server have in common. Their exchange is the call. */
interface Engine extends Server {
  FieldReader IS_SENT = new FieldReader("isSent");

  @Override
  default @Nullable Object method(Object call) throws ReflectiveOperationException {
    return get(get(firstLine(call), "getMethod"), "getValue");
  }

  @Override
  default Object path(Object call) throws ReflectiveOperationException {
    return String.valueOf(get(firstLine(call), "getUri"));
  }

  private static @Nullable Object firstLine(Object call) throws ReflectiveOperationException {
    return get(get(call, "getRequest"), "getLocal");
  }

  @Override
  default @Nullable Object header(Object call, String name) throws ReflectiveOperationException {
    return get(get(get(call, "getRequest"), "getHeaders"), "get", String.class, name);
  }

  /** Ktor 2.0 knows only whether the response has begun. */
  @Override
  default boolean isAnswered(Object call, String method) throws ReflectiveOperationException {
    Object response = get(call, "getResponse");
    Object isSent = IS_SENT.read(response);
    return isSent != null ? isSent.equals(true) : Getters.is(response, "isCommitted");
  }
}
