package dev.txhound.instrument.integration.lettuce;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.field;
import static dev.txhound.support.config.Operation.SEND;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.integration.netty.NettyIntegration;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import org.jspecify.annotations.NullMarked;

/** Lettuce. */
@NullMarked
public final class LettuceIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("Lettuce", "io.lettuce:lettuce-core").at("6.1.8.RELEASE", "7.9.0.RELEASE");
  }

  @Override
  public void describe(Library library) {
    library.is(Role.WAITS_FOR_IO);
  }

  @Override
  public void declare(Apis apis) {
    apis.client("io.lettuce.core.(cluster.)?api.(a?sync|reactive).\\w+Commands")
        .methods(
            "(?!getStatefulConnection|setTimeout|setAutoFlush|isOpen|toString|hashCode|equals|getClass)\\w+")
        .named("io.lettuce.core.RedisCommands");
  }

  @Override
  public void install(Probes probes) {
    probes.io.addAsynchronous(
        SEND,
        in("io.lettuce.core.protocol.DefaultEndpoint", "write(").passing(field("channel")),
        (channel, none) -> NettyIntegration.peerOf(channel));
  }
}
