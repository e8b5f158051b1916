package dev.txhound.probe.server;

import dev.txhound.probe.Hooks;
import dev.txhound.weave.JdkAccess;
import java.lang.instrument.Instrumentation;
import java.util.Optional;

/** Declares every probe of this package. */
public final class ServerProbes {
  private ServerProbes() {}

  public static void declare(Hooks hooks, Instrumentation instrumentation) {
    JdkAccess.open(instrumentation, Object.class.getModule(), "sun.nio.ch");
    InboundRequests exchanges = new InboundRequests(hooks, new HangUps());
    Optional<Module> jdkServer = ModuleLayer.boot().findModule("jdk.httpserver");
    if (jdkServer.isPresent()) {
      JdkAccess.open(instrumentation, jdkServer.get(), "sun.net.httpserver");
      new JdkServerProbe().declare(exchanges);
    }
    new TomcatProbe().declare(exchanges);
    new JettyProbe().declare(exchanges);
    new OlderJettyProbe().declare(exchanges);
    new UndertowProbe().declare(exchanges);
    ServletRouteProbe.declare(hooks);
    SpringRouteProbe.declare(hooks);
  }
}
