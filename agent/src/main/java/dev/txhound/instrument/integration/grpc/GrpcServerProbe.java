package dev.txhound.instrument.integration.grpc;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.THIS;
import static dev.txhound.instrument.weave.Operand.argument;
import static dev.txhound.instrument.weave.Operand.field;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.txhound.instrument.probe.server.InboundRequests;
import dev.txhound.instrument.probe.server.Server;
import dev.txhound.support.WeakIdentityMap;
import dev.txhound.support.reflect.FieldPath;
import dev.txhound.support.reflect.Getters;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** gRPC as a server, on any transport. Its exchange is the call. */
final class GrpcServerProbe implements Server {
  private static final String CALL = "io.grpc.internal.ServerCallImpl";
  private static final String LISTENER = CALL + "$ServerStreamListenerImpl";
  private static final FieldPath METHOD_NAME = new FieldPath("method.fullMethodName");
  private static final FieldPath HAS_NO_EFFECTS = new FieldPath("method.safe");
  private static final FieldPath CLOSED = new FieldPath("closeCalled");
  private static final FieldPath CONTEXT = new FieldPath("context");
  private static final FieldPath NAMES_AND_VALUES = new FieldPath("namesAndValues");

  /** A proxy takes whatever its client asks for as a method. */
  private static final Pattern DECLARED = Pattern.compile("/[\\w.]{1,200}/\\w{1,100}");

  private final WeakIdentityMap<Object> headers = new WeakIdentityMap<>();

  void declare(InboundRequests on) {
    on.hooks.add(
        in(CALL, "<init>(").passing(THIS, argument(2)),
        (thread, call, metadata) -> {
          if (call != null && metadata != null) {
            headers.put(call, metadata);
          }
          return null;
        });
    // A call that has been answered may still be told of messages.
    on.dispatches(
        in(LISTENER, "messagesAvailable(", "halfClosed(").passing(field("call")),
        this,
        call -> CLOSED.is(call) ? null : call);
    on.hooks.add(
        in(LISTENER, "closed(").passing(field("call")),
        (thread, call, none) -> {
          on.clientLeft(call);
          on.end(requireNonNull(call));
          return null;
        });
  }

  /** By gRPC's own rule, a method that is declared to have no side effects is a GET. */
  @Override
  public Object method(Object call) {
    return HAS_NO_EFFECTS.is(call) ? "GET" : "POST";
  }

  @Override
  public String path(Object call) {
    return "/" + METHOD_NAME.read(call);
  }

  @Override
  public @Nullable String mapping(Object call) {
    return DECLARED.matcher(path(call)).matches() ? path(call) : null;
  }

  @Override
  public @Nullable Object header(Object call, String name) {
    Object[] pairs = (Object[]) NAMES_AND_VALUES.read(headers.get(call));
    for (int i = 0; pairs != null && i + 1 < pairs.length; i += 2) {
      if (name.equalsIgnoreCase(textOf(pairs[i]))) {
        return textOf(pairs[i + 1]);
      }
    }
    return null;
  }

  private static @Nullable String textOf(@Nullable Object bytes) {
    return bytes instanceof byte[] ? new String((byte[]) bytes, US_ASCII) : null;
  }

  @Override
  public @Nullable Object channel(Object call) {
    return null;
  }

  @Override
  public boolean isAnswered(Object call, String method) {
    return CLOSED.is(call);
  }

  /** A cancel, a lost connection and a deadline all end here. */
  @Override
  public boolean isReset(Object call) throws ReflectiveOperationException {
    return Getters.is(CONTEXT.read(call), "isCancelled");
  }
}
