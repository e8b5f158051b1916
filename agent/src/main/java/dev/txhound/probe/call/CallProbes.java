package dev.txhound.probe.call;

import dev.txhound.config.Options;
import dev.txhound.probe.Endpoints;
import dev.txhound.probe.Hooks;
import dev.txhound.probe.SocketPoints;
import dev.txhound.weave.JdkAccess;
import dev.txhound.zombie.Zombies;
import java.lang.instrument.Instrumentation;
import java.util.Optional;

/** Declares every probe of this package. */
public final class CallProbes {
  private CallProbes() {}

  public static void declare(
      Hooks hooks,
      Zombies zombies,
      Options options,
      SocketPoints sockets,
      Endpoints endpoints,
      Instrumentation instrumentation) {
    OutboundCalls calls = new OutboundCalls(hooks, zombies, options.callTimeout() != null);
    new SocketCallProbe(calls, endpoints).declare(sockets);
    BlockingClientProbe.declare(calls);
    ReactorNettyCallProbe.declare(calls);
    Optional<Module> httpClient = ModuleLayer.boot().findModule("java.net.http");
    if (httpClient.isPresent()) {
      JdkAccess.open(instrumentation, httpClient.get(), HttpClientCallProbe.PACKAGE);
      HttpClientCallProbe.declare(calls);
    }
  }
}
