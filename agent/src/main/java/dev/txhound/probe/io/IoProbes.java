package dev.txhound.probe.io;

import dev.txhound.probe.Hooks;
import dev.txhound.rules.Judge;
import dev.txhound.weave.JdkAccess;
import java.lang.instrument.Instrumentation;

/** Declares every probe of this package. */
public final class IoProbes {
  private IoProbes() {}

  public static void declare(Hooks hooks, Judge judge, Instrumentation instrumentation) {
    // For an address's original name, and for the pipe beneath a process's stream.
    JdkAccess.open(instrumentation, Object.class.getModule(), "java.net");
    JdkAccess.open(instrumentation, Object.class.getModule(), "java.io");
    IoHooks io = new IoHooks(hooks, judge);
    Endpoints endpoints = new Endpoints();
    SocketProbe.declare(io, endpoints);
    ChannelProbe.declare(io, endpoints);
    DatagramProbe.declare(io);
    DnsProbe.declare(io);
    if (ModuleLayer.boot().findModule("java.net.http").isPresent()) {
      HttpClientProbe.declare(io);
    }
    ClientProbes.declare(io, endpoints);
    ProcessProbe processes = new ProcessProbe();
    processes.declare(io);
    FileProbe.declare(io, processes);
    StandardStreamsProbe.declare(hooks);
  }
}
