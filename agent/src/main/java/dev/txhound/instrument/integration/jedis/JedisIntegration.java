package dev.txhound.instrument.integration.jedis;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.field;
import static dev.txhound.support.config.Operation.SEND;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.Endpoints;
import dev.txhound.instrument.probe.io.IoHooks;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Fit;
import org.jspecify.annotations.NullMarked;

/** Jedis, which buffers a command: blocking at the socket would be too late. */
@NullMarked
public final class JedisIntegration implements Integration {

  @Override
  public void fits(Fit fit) {
    fit.range("Jedis", "redis.clients:jedis").at("3.8.0", "3.10.0", "4.0.0", "7.5.3", "8.0.2");
  }

  @Override
  public void declare(Apis apis) {
    apis.client(
            "redis.clients.jedis.(Jedis(Cluster|Pooled)?|UnifiedJedis|Redis(Cluster)?Client|commands.\\w+)")
        .methods(
            "(?!close|getC(lient|onnection|lass)|getPool|is[A-Z]|pipelined|builder|create$|toString|hashCode|equals)\\w+")
        .named("redis.clients.jedis.Jedis");
  }

  @Override
  public void install(Probes probes) {
    IoHooks io = probes.io;
    Endpoints endpoints = probes.endpoints;

    io.add(
        SEND,
        in("redis.clients.jedis.Connection", "sendCommand(").passing(field("socket")),
        (socket, none) -> endpoints.peerOf(socket));
  }
}
