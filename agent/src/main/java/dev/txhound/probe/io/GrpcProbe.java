package dev.txhound.probe.io;

import static dev.txhound.targets.Operation.SEND;
import static dev.txhound.weave.HookPoint.in;
import static dev.txhound.weave.Operand.field;

import dev.txhound.probe.Endpoints;
import dev.txhound.reflect.FieldReader;
import java.util.stream.Stream;

/** gRPC, which changes threads before it writes. */
final class GrpcProbe {
  private static final FieldReader CHANNEL_TRANSPORTS = new FieldReader("originalTransportFactory");
  private static final FieldReader DELEGATE = new FieldReader("delegate");

  private GrpcProbe() {}

  static void declare(IoHooks io) {
    io.addAsynchronous(
        SEND,
        in("io.grpc.internal.ManagedChannelImpl$RealChannel", "newCall(")
            .passing(field("authority"), field("this$0")),
        (authority, channel) -> {
          Object transports = CHANNEL_TRANSPORTS.read(channel);
          boolean inProcess =
              Stream.of(transports, DELEGATE.read(transports))
                  .anyMatch(one -> one != null && one.getClass().getName().contains("InProcess"));
          return inProcess ? null : Endpoints.parse(authority, 443);
        });
  }
}
