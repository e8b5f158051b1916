package dev.txhound.rules;

import dev.txhound.stack.Site;
import dev.txhound.track.WeakIdentityMap;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What depends on what, among the tasks, futures, latches and threads of one hold. I/O on another
 * thread is a finding once the holding thread has waited for something that depends on it, in
 * whichever order the two happen.
 */
final class WaitGraph {
  private static final int MAX_NODES = 20_000;

  /** One wait of the holding thread. */
  static final class Wait {
    final Site site;
    final Queue<Account> accounts = new ConcurrentLinkedQueue<>();

    Wait(Site site) {
      this.site = site;
    }
  }

  /** Both sides publish and then check, so that no order of them needs a lock. */
  static final class Node {
    private final Queue<Node> sources = new ConcurrentLinkedQueue<>();
    private final Queue<Consumer<Wait>> deferred = new ConcurrentLinkedQueue<>();
    private final AtomicReference<@Nullable Wait> wait = new AtomicReference<>();

    void dependOn(Node source) {
      sources.add(source);
      Wait begun = wait.get();
      if (begun != null) {
        source.await(begun);
      }
    }

    void whenAwaited(Consumer<Wait> action) {
      deferred.add(action);
      Wait begun = wait.get();
      if (begun != null) {
        runDeferred(begun);
      }
    }

    void await(Wait begun) {
      Deque<Node> reached = new ArrayDeque<>(List.of(this));
      for (Node node; (node = reached.poll()) != null; ) {
        if (node.wait.compareAndSet(null, begun)) {
          node.runDeferred(begun);
          reached.addAll(node.sources);
        }
      }
    }

    private void runDeferred(Wait begun) {
      for (Consumer<Wait> action; (action = deferred.poll()) != null; ) {
        action.accept(begun);
      }
    }
  }

  private final WeakIdentityMap<Node> nodes = new WeakIdentityMap<>();

  /** Nothing else holds these strongly, so that their stacks keep no class alive past the hold. */
  private final Queue<HandedOffWork.Ticket> tickets = new ConcurrentLinkedQueue<>();

  private final AtomicInteger size = new AtomicInteger();

  Node nodeOf(Object thing) {
    Node known = nodes.get(thing);
    return known != null ? known : nodes.putIfAbsent(thing, newNode());
  }

  void keep(HandedOffWork.Ticket ticket) {
    size.incrementAndGet();
    tickets.add(ticket);
  }

  Node newNode() {
    size.incrementAndGet();
    return new Node();
  }

  /** A transaction that is left open must not gather nodes for ever. */
  boolean isFull() {
    return size.get() > MAX_NODES;
  }
}
