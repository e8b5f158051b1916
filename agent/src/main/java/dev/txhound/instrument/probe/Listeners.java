package dev.txhound.instrument.probe;

import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.SocketAddress;
import java.nio.channels.Channel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells inbound connections by their ports. A port counts only while it listens, since the system
 * may then give it to an outbound connection.
 */
public final class Listeners {
  private static final int SLOTS = 4096;
  private static final long RECHECK_NANOS = TimeUnit.SECONDS.toNanos(5);

  /** Each a {@code ServerSocket} or a channel. */
  private final Map<Integer, List<WeakReference<Object>>> byPort = new ConcurrentHashMap<>();

  /** Both ports of the latest connections, which may outlive their listener. */
  private final AtomicIntegerArray accepted = new AtomicIntegerArray(SLOTS);

  private volatile Set<Integer> olderThanAgent = Set.of();
  private long checkedNanos = System.nanoTime();

  public void bound(Object listener, @Nullable SocketAddress local) {
    if (local instanceof InetSocketAddress) {
      byPort.merge(
          portOf(local),
          List.of(new WeakReference<>(listener)),
          (older, one) ->
              Stream.concat(one.stream(), older.stream().filter(Listeners::isOpen))
                  .collect(toList()));
    }
  }

  public void accepted(@Nullable SocketAddress local, @Nullable SocketAddress remote) {
    int ports = portsOf(local, remote);
    accepted.set(slotOf(ports), ports);
  }

  public boolean isListening(int port) {
    List<WeakReference<Object>> listeners = byPort.get(port);
    for (int i = 0; listeners != null && i < listeners.size(); i++) {
      if (isOpen(listeners.get(i))) {
        return true;
      }
    }
    return olderThanAgent.contains(port);
  }

  boolean isInbound(@Nullable SocketAddress local, @Nullable SocketAddress remote) {
    int ports = portsOf(local, remote);
    return local instanceof InetSocketAddress
        && (isListening(portOf(local)) || (ports != 0 && accepted.get(slotOf(ports)) == ports));
  }

  /** Asks Linux for the ports that were bound before the agent came. */
  public void findOlder() {
    olderThanAgent = askLinux();
  }

  /** One thread calls this, as often as it likes. */
  public void forgetClosed() {
    if (System.nanoTime() - checkedNanos < RECHECK_NANOS) {
      return;
    }
    checkedNanos = System.nanoTime();
    byPort.values().removeIf(listeners -> listeners.stream().noneMatch(Listeners::isOpen));
    if (!olderThanAgent.isEmpty()) {
      Set<Integer> still = askLinux();
      still.retainAll(olderThanAgent);
      olderThanAgent = still;
    }
  }

  private static boolean isOpen(WeakReference<Object> reference) {
    Object listener = reference.get();
    return listener instanceof ServerSocket
        ? !((ServerSocket) listener).isClosed()
        : listener != null && ((Channel) listener).isOpen();
  }

  private static int portOf(@Nullable SocketAddress address) {
    return address instanceof InetSocketAddress ? ((InetSocketAddress) address).getPort() : 0;
  }

  private static int portsOf(@Nullable SocketAddress local, @Nullable SocketAddress remote) {
    return portOf(local) << Short.SIZE | portOf(remote);
  }

  private static int slotOf(int ports) {
    return (ports ^ ports >>> Short.SIZE) & (SLOTS - 1);
  }

  private static Set<Integer> askLinux() {
    Set<Integer> ports = new HashSet<>();
    for (String table : List.of("/proc/self/net/tcp", "/proc/self/net/tcp6")) {
      try (Stream<String> lines = Files.lines(Path.of(table))) {
        // Listeners come first, with the state 0A, and a busy host has very many others.
        lines
            .skip(1)
            .map(line -> line.strip().split("[ :]+", -1))
            .takeWhile(columns -> columns[5].equals("0A"))
            .forEach(columns -> ports.add(Integer.parseInt(columns[2], 16)));
      } catch (IOException noSuchTable) {
        // Then a reply on such a port is taken for a call.
      }
    }
    return ports;
  }
}
