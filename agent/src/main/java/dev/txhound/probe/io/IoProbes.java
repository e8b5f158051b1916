package dev.txhound.probe.io;

import dev.txhound.config.MethodList;
import dev.txhound.probe.Endpoints;
import dev.txhound.probe.Hooks;
import dev.txhound.probe.Rules;
import dev.txhound.probe.SocketPoints;
import dev.txhound.stack.LoaderFiles;
import dev.txhound.weave.JdkAccess;
import java.lang.instrument.Instrumentation;

/** Declares every probe of this package. */
public final class IoProbes {
  private IoProbes() {}

  public static void declare(
      Hooks hooks,
      Rules rules,
      MethodList named,
      SocketPoints sockets,
      Endpoints endpoints,
      LoaderFiles loaderFiles,
      Instrumentation instrumentation) {
    // For an address's original name, and for the pipe beneath a process's stream.
    JdkAccess.open(instrumentation, Object.class.getModule(), "java.net");
    JdkAccess.open(instrumentation, Object.class.getModule(), "java.io");

    OwnServerProbe ownServers = null;
    if (rules.gate.isArmed()) {
      ownServers = new OwnServerProbe(rules.testRequests, endpoints);
      ownServers.declare(hooks);
    }
    IoHooks io = new IoHooks(hooks, rules.judge, ownServers);
    SocketProbe.declare(io, sockets, endpoints);
    ChannelProbe.declare(io, endpoints);
    DatagramProbe.declare(io);
    DnsProbe.declare(io);
    if (ModuleLayer.boot().findModule("java.net.http").isPresent()) {
      HttpClientProbe.declare(io);
    }
    // These are hooked where the caller's thread enters them.
    HttpLibraryProbe.declare(io);
    NettyProbe.declare(io);
    GrpcProbe.declare(io);
    KafkaProbe.declare(io);
    RabbitProbe.declare(io);
    JedisProbe.declare(io, endpoints);
    VertxProbe.declare(io);
    MockServerProbe.declare(io);
    if (!named.isEmpty()) {
      new NamedMethodProbe(named).declare(io);
    }
    ProcessProbe processes = new ProcessProbe();
    processes.declare(io);
    ResourceProbe resources = new ResourceProbe(loaderFiles);
    resources.declare(hooks);
    FileProbe.declare(io, processes, resources);
    StandardStreamsProbe.declare(hooks);
  }
}
