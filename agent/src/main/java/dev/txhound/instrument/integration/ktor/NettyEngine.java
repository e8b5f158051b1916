package dev.txhound.instrument.integration.ktor;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.support.reflect.Getters.get;

import dev.txhound.instrument.integration.netty.NettyServer;
import dev.txhound.instrument.probe.server.InboundRequests;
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
