package dev.txhound.instrument.integration.quarkus;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;

import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.server.Callbacks;
import org.jspecify.annotations.NullMarked;

/** The way from a worker to the response, for an endpoint that returns a {@code Uni}. */
@NullMarked
final class MutinyProbe {
  private static final String OPERATORS = "io.smallrye.mutiny.operators.";

  private MutinyProbe() {}

  static void declare(Probes probes) {
    Callbacks callbacks = probes.requests.callbacks;
    callbacks.passThrough("io.smallrye.mutiny.", "upstream");
    callbacks.passThrough("io.smallrye.context.");
    // These two hold on any executor, whatever it wraps its tasks in.
    callbacks.follow(
        in(OPERATORS + "AbstractUni", "subscribe(Lio/smallrye/mutiny/Uni;")
            .passing(argument(1))
            .ifPresent(),
        probes.libraries);
    callbacks.follow(
        in(OPERATORS + "uni.UniEmitOn$UniEmitOnProcessor", "lambda$onItem$").ifPresent(),
        probes.libraries);
  }
}
