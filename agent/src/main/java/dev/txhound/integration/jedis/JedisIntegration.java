package dev.txhound.integration.jedis;

import static dev.txhound.targets.Operation.SEND;
import static dev.txhound.weave.HookPoint.in;
import static dev.txhound.weave.Operand.field;

import dev.txhound.integration.Integration;
import dev.txhound.integration.Probes;
import dev.txhound.library.Apis;
import dev.txhound.library.Fit;
import dev.txhound.probe.Endpoints;
import dev.txhound.probe.io.IoHooks;

/** Jedis, which buffers a command: blocking at the socket would be too late. */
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
