package dev.txhound.instrument.integration.jdk.net;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;
import static dev.txhound.support.config.Operation.LOOK_UP;
import static java.util.Objects.requireNonNull;

import dev.txhound.instrument.probe.Endpoints;
import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.instrument.probe.io.IoHooks;
import dev.txhound.watch.targets.Endpoint;
import dev.txhound.watch.targets.Target;
import java.net.InetAddress;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lookups that miss the JDK's cache. */
public final class DnsProbe {
  private static final String ADDRESS = "java.net.InetAddress";

  /** The host and port of the socket address that is being resolved. */
  private static final ThreadLocal<Map.@Nullable Entry<String, Integer>> RESOLVING =
      new ThreadLocal<>();

  private DnsProbe() {}

  public static void declare(IoHooks io) {
    io.hooks.addForWork(
        in("java.net.InetSocketAddress", "<init>(Ljava/lang/String;I)")
            .passing(argument(0, String.class), argument(1, Integer.class)),
        DnsProbe::notePort);
    io.hooks.addForWork(
        in(ADDRESS, "getAddressesFromNameService(").passing(argument(0, String.class)),
        (thread, host, none) ->
            io.enter(thread, LOOK_UP, DnsProbe::endpoint, host, takePort(host)));
    io.add(
        LOOK_UP,
        in(ADDRESS, "getHostFromNameService(").passing(argument(0, InetAddress.class)),
        (address, none) -> address == null ? null : Endpoints.of(address, Endpoint.NO_PORT));
  }

  private static Hook.@Nullable Exit notePort(
      ThreadContext thread, @Nullable String host, @Nullable Integer port) {
    RESOLVING.set(host == null ? null : Map.entry(host, requireNonNull(port)));
    return null;
  }

  @SuppressWarnings("ReferenceEquality") // An equal name could be an unrelated, later lookup.
  private static Integer takePort(@Nullable String host) {
    Map.Entry<String, Integer> address = RESOLVING.get();
    RESOLVING.remove();
    return address != null && address.getKey() == host ? address.getValue() : Endpoint.NO_PORT;
  }

  private static @Nullable Target endpoint(@Nullable String host, @Nullable Integer port) {
    return host == null ? null : new Endpoint(host, null, requireNonNull(port));
  }
}
