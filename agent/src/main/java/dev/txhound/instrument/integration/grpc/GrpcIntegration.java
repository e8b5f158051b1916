package dev.txhound.instrument.integration.grpc;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.field;
import static dev.txhound.support.config.Operation.SEND;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.Endpoints;
import dev.txhound.instrument.probe.io.IoHooks;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import dev.txhound.support.reflect.FieldReader;
import java.util.stream.Stream;

/** gRPC. Its client changes threads before it writes. */
public final class GrpcIntegration implements Integration {
  private static final FieldReader CHANNEL_TRANSPORTS = new FieldReader("originalTransportFactory");
  private static final FieldReader DELEGATE = new FieldReader("delegate");

  @Override
  public void fits(Fit fit) {
    fit.range("gRPC")
        .in("io.grpc:grpc-api,grpc-context,grpc-core,grpc-stub,grpc-services")
        .at("1.46.0")
        .in("io.grpc:grpc-api,grpc-core,grpc-inprocess,grpc-stub,grpc-services")
        .at("1.85.1");
    fit.reads("io.grpc.internal.ManagedChannelImpl", "originalTransportFactory");
    fit.reads("io.grpc.internal.CallCredentialsApplyingTransportFactory", "delegate");
    fit.reads(
        "io.grpc.internal.ServerCallImpl",
        "method.fullMethodName",
        "method.safe",
        "closeCalled",
        "context.isCancelled()");
    fit.reads("io.grpc.Metadata", "namesAndValues");
  }

  @Override
  public void describe(Library library) {
    library.is(Role.WAITS_FOR_IO);
    library.classes(Role.MEANS_TO_ANSWER, "io.grpc.stub.StreamObserver");
  }

  @Override
  public void declare(Apis apis) {
    // The stubs for Kotlin are in no jar of gRPC's, so that part is not checked.
    apis.client(".*Grpc(?:Kt)?\\.\\w+Stub")
        .methods("(?!with[A-Z]|build$|getC(hannel|allOptions|lass)$|toString|hashCode|equals)\\w+");
  }

  @Override
  public void install(Probes probes) {
    new GrpcServerProbe().declare(probes.requests);
    IoHooks io = probes.io;
    probes.work.waits.awaits(in("io.grpc.stub.ClientCalls$ThreadlessExecutor", "waitAndDrain"));

    io.addAsynchronous(
        SEND,
        in("io.grpc.internal.ManagedChannelImpl$RealChannel", "newCall(")
            .passing(field("authority"), field("this$0")),
        (authority, channel) -> {
          Object transports = CHANNEL_TRANSPORTS.read(channel);
          boolean inProcess =
              Stream.of(transports, DELEGATE.read(transports))
                  .anyMatch(
                      one ->
                          one != null && one.getClass().getName().startsWith("io.grpc.inprocess."));
          return inProcess ? null : Endpoints.parse(authority, 443);
        });
  }
}
