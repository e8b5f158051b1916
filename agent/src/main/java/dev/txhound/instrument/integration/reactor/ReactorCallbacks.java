package dev.txhound.instrument.integration.reactor;

import dev.txhound.instrument.probe.server.Callbacks;

/** The way of an answer through a reactive stream, for the clients that build on Reactor. */
public final class ReactorCallbacks {
  private ReactorCallbacks() {}

  public static void declare(Callbacks callbacks) {
    callbacks.passThrough("reactor.core.publisher.");
    callbacks.passThroughAny(
        "org.reactivestreams.Subscriber", "s", "subscription", "source", "upstream");
  }
}
