package dev.txhound.instrument.integration.jdk;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.integration.jdk.concurrent.BlockingProbe;
import dev.txhound.instrument.integration.jdk.concurrent.CompletableFutureProbe;
import dev.txhound.instrument.integration.jdk.concurrent.ExecutorProbe;
import dev.txhound.instrument.integration.jdk.concurrent.ForkJoinProbe;
import dev.txhound.instrument.integration.jdk.concurrent.QueueProbe;
import dev.txhound.instrument.integration.jdk.concurrent.SynchronizerProbe;
import dev.txhound.instrument.integration.jdk.concurrent.ThreadProbe;
import dev.txhound.instrument.integration.jdk.http.HttpClientCallProbe;
import dev.txhound.instrument.integration.jdk.http.HttpClientProbe;
import dev.txhound.instrument.integration.jdk.http.JdkServerProbe;
import dev.txhound.instrument.integration.jdk.io.FileProbe;
import dev.txhound.instrument.integration.jdk.io.ProcessProbe;
import dev.txhound.instrument.integration.jdk.io.ResourceProbe;
import dev.txhound.instrument.integration.jdk.io.StandardStreamsProbe;
import dev.txhound.instrument.integration.jdk.net.ChannelProbe;
import dev.txhound.instrument.integration.jdk.net.DatagramProbe;
import dev.txhound.instrument.integration.jdk.net.DnsProbe;
import dev.txhound.instrument.integration.jdk.net.SocketCallProbe;
import dev.txhound.instrument.integration.jdk.net.SocketPoints;
import dev.txhound.instrument.integration.jdk.net.SocketProbe;
import dev.txhound.instrument.probe.work.WorkHooks;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;

/** The JDK. */
public final class JdkIntegration implements Integration {
  @Override
  public void describe(Library library) {
    library.classes(Role.LOGGING, "java.util.logging.");
    library.classes(
        Role.KEEPS_OWN_FILES,
        "java.net.InetAddress",
        "java.time.zone.",
        "java.util.ResourceBundle",
        "java.util.ServiceLoader",
        "java.util.TimeZone",
        "javax.crypto.JceSecurity",
        "jdk.internal.loader.",
        "jdk.internal.platform.",
        "jdk.jfr.",
        "sun.awt.FontConfiguration",
        "sun.font.",
        "sun.net.dns.",
        "sun.net.www.MimeTable",
        "sun.nio.fs.MimeTypesFileTypeDetector",
        "sun.security.provider.NativePRNG",
        "sun.security.provider.SeedGenerator",
        "sun.security.ssl.SSLContextImpl$Default",
        "sun.security.ssl.TrustStoreManager",
        "sun.util.");
    library.classes(
        Role.WAITS_FOR_IO,
        "java.io.File",
        "java.io.RandomAccessFile",
        "java.lang.Process",
        "java.net.",
        "jdk.internal.net.http.",
        "sun.nio.ch.");
    library.classes(Role.HTTP_CLIENT, "sun.net.www.http.", "sun.net.www.protocol.http");
    library.classes(
        Role.LOCK,
        "java.util.concurrent.locks.Reentrant",
        "java.util.concurrent.locks.StampedLock");
    library.classes(Role.THREAD_API, "java.lang.", "jdk.internal.");
    library.classes(
        Role.THREAD_PER_TASK,
        "java.util.concurrent.CompletableFuture$ThreadPerTaskExecutor",
        "java.util.concurrent.StructuredTaskScope",
        "java.util.concurrent.ThreadPerTaskExecutor");
    library.classes(Role.MEANS_TO_ANSWER, "com.sun.net.httpserver.HttpExchange");
  }

  @Override
  public void declare(Apis apis) {
    JdkApis.declare(apis);
  }

  @Override
  public void install(Probes probes) {
    // For the fields of addresses, pipes, channels, threads and futures.
    probes.open(
        "java.base",
        "java.io",
        "java.lang",
        "java.net",
        "java.util.concurrent",
        "java.util.concurrent.locks",
        "sun.nio.ch");
    installNetwork(probes);
    installFiles(probes);
    installWork(probes.work);
  }

  private static void installNetwork(Probes probes) {
    SocketPoints sockets = new SocketPoints();
    SocketProbe.declare(probes.io, sockets, probes.endpoints);
    ChannelProbe.declare(probes.io, probes.endpoints);
    DatagramProbe.declare(probes.io);
    DnsProbe.declare(probes.io);
    new SocketCallProbe(probes.calls, probes.endpoints).declare(sockets);
    if (probes.open("java.net.http", HttpClientCallProbe.PACKAGE)) {
      HttpClientProbe.declare(probes.io);
      HttpClientCallProbe.declare(probes.calls);
    }
    if (probes.open("jdk.httpserver", "sun.net.httpserver")) {
      new JdkServerProbe().declare(probes.requests);
    }
  }

  private static void installFiles(Probes probes) {
    ProcessProbe processes = new ProcessProbe();
    processes.declare(probes.io);
    ResourceProbe resources = new ResourceProbe(probes.rules.stacks.origins().loaderFiles);
    resources.declare(probes.hooks);
    FileProbe.declare(probes.io, processes, resources);
    StandardStreamsProbe.declare(probes.hooks);
  }

  private static void installWork(WorkHooks work) {
    ThreadProbe.declare(work);
    ExecutorProbe.declare(work);
    ForkJoinProbe.declare(work);
    CompletableFutureProbe.declare(work);
    BlockingProbe.declare(work.waits, work.wakes);
    QueueProbe.declare(work.waits, work.wakes);
    SynchronizerProbe.declare(work);
  }
}
