package dev.txhound.probe.io;

import static dev.txhound.targets.Operation.LOOK_UP;
import static dev.txhound.weave.HookPoint.in;
import static dev.txhound.weave.Operand.argument;
import static java.util.Objects.requireNonNull;

import dev.txhound.probe.Endpoints;
import dev.txhound.probe.Hook;
import dev.txhound.probe.ThreadContext;
import dev.txhound.targets.Endpoint;
import dev.txhound.targets.Target;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/** Lookups that miss the JDK's cache. */
final class DnsProbe {
  private static final String ADDRESS = "java.net.InetAddress";

  private DnsProbe() {}

  static void declare(IoHooks io) {
    io.hooks.addForWork(
        in("java.net.InetSocketAddress", "<init>(Ljava/lang/String;I)")
            .passing(argument(0), argument(1)),
        DnsProbe::notePort);
    io.hooks.addForWork(
        in(ADDRESS, "getAddressesFromNameService(").passing(argument(0)),
        (thread, host, none) ->
            io.enter(thread, LOOK_UP, DnsProbe::endpoint, host, takePort(thread, host)));
    io.add(
        LOOK_UP,
        in(ADDRESS, "getHostFromNameService(").passing(argument(0)),
        (address, none) ->
            address == null ? null : Endpoints.of((InetAddress) address, Endpoint.NO_PORT));
  }

  private static Hook.@Nullable Exit notePort(
      ThreadContext thread, @Nullable Object host, @Nullable Object port) {
    thread.resolvingHost = (String) host;
    thread.resolvingPort = (Integer) requireNonNull(port);
    return null;
  }

  @SuppressWarnings("ReferenceEquality") // An equal name could be an unrelated, later lookup.
  private static Integer takePort(ThreadContext thread, @Nullable Object host) {
    boolean known = thread.resolvingHost == host;
    thread.resolvingHost = null;
    return known ? thread.resolvingPort : Endpoint.NO_PORT;
  }

  private static @Nullable Target endpoint(@Nullable Object host, @Nullable Object port) {
    return host == null ? null : new Endpoint((String) host, null, (Integer) requireNonNull(port));
  }
}
