package dev.txhound.integration.lettuce;

import static dev.txhound.targets.Operation.SEND;
import static dev.txhound.weave.HookPoint.in;
import static dev.txhound.weave.Operand.field;

import dev.txhound.integration.Integration;
import dev.txhound.integration.Probes;
import dev.txhound.integration.netty.NettyIntegration;
import dev.txhound.library.Apis;
import dev.txhound.library.Fit;
import dev.txhound.library.Library;
import dev.txhound.library.Role;

/** Lettuce. */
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
