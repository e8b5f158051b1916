package dev.txhound.integration.ktor;

import static dev.txhound.reflect.Getters.get;
import static dev.txhound.weave.HookPoint.in;

import dev.txhound.integration.netty.NettyServer;
import dev.txhound.probe.server.InboundRequests;
import org.jspecify.annotations.Nullable;

/** Ktor's server on Netty. */
final class NettyEngine extends NettyServer implements Engine {
  static final String PACKAGE = "io.ktor.server.netty.";

  NettyEngine(InboundRequests requests) {
    requests.recycles(in(PACKAGE + "NettyApplicationCall", "finish$ktor"));
  }

  @Override
  protected @Nullable Object nettyChannel(Object call) throws ReflectiveOperationException {
    return get(get(call, "getContext"), "channel");
  }
}
