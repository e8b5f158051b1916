package dev.txhound.it.waits;

import static dev.txhound.it.support.Run.NETWORK;
import static dev.txhound.it.waits.Ways.unchecked;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Scenario;
import dev.txhound.it.support.Steps;
import java.io.IOException;
import java.net.Socket;
import java.sql.Connection;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Guilty and innocent transactions together, over shared executors, locks and one event loop. */
class CrowdIT {
  private static final int THREADS = 8;
  private static final int INNOCENT = Integer.getInteger("it.transactions", 100_000);
  private static final long SEED = Long.getLong("it.seed", 1);

  @Test
  @Tag("services")
  void noInnocentOneIsCharged() throws Exception {
    try (Remote remote = new Remote()) {
      int port = remote.tcp();
      int each = INNOCENT / THREADS;
      long seed = SEED;
      Run run = Jvm.withAgent().run(() -> new Crowd(port).run(each, seed));
      long guilty = Long.parseLong(run.out.strip());
      assertThat(run.verdictsByOpener())
          .as("seed %d", seed)
          .containsOnly(NETWORK + " since guilty");
      long charged = run.findings().stream().mapToLong(found -> found.get("count").asLong()).sum();
      System.out.printf(
          "%d of %d guilty ones charged, and none of %d innocent%n", charged, guilty, INNOCENT);
      assertThat(charged).isEqualTo(guilty);
      assertThat(run.rows("transactions"))
          .filteredOn(row -> Run.method(row.get("site")).equals("innocent"))
          .extracting(row -> row.get("count").asInt())
          .containsExactly(each * THREADS);
    }
  }

  private static final class Crowd {
    private final List<Ways.Way> ways = List.copyOf(Ways.ALL.values());
    private final NettyLoop client;
    private final List<Executor> executors =
        List.of(
            Executors.newFixedThreadPool(3),
            new ForkJoinPool(2),
            Executors.newScheduledThreadPool(2));
    private final Lock lock = new ReentrantLock();
    private final Semaphore permits = new Semaphore(1);
    private final BlockingQueue<String> pooled =
        new ArrayBlockingQueue<>(1, false, List.of("only"));
    private final ThreadLocal<Socket> sockets;
    private final AtomicLong guilty = new AtomicLong();

    Crowd(int port) {
      client = new NettyLoop(port, false);
      sockets =
          ThreadLocal.withInitial(() -> assertDoesNotThrow(() -> new Socket(Steps.LOOPBACK, port)));
    }

    void run(int each, long seed) throws Exception {
      List<Future<?>> threads = new ArrayList<>();
      for (int i = 0; i < THREADS; i++) {
        Random random = new Random(seed * THREADS + i);
        threads.add(Steps.inBackground(() -> mix(each, random)));
      }
      for (Future<?> thread : threads) {
        thread.get();
      }
      System.out.println(guilty);
    }

    private void mix(int innocent, Random random) throws Exception {
      Connection c = Db.Kind.H2.connect();
      c.setAutoCommit(false);
      for (int left = innocent; left > 0; ) {
        Ways.Way way = ways.get(random.nextInt(ways.size()));
        Executor executor = executors.get(random.nextInt(executors.size()));
        int shape = random.nextInt(4);
        switch (random.nextInt(8)) {
          case 0:
            guilty(c, () -> way.await(callerOf(shape, executor)));
            break;
          case 1:
            // Outside of a transaction, and so no finding, but its answer is still on the thread.
            exclusively(shape, this::call);
            break;
          default:
            boolean locks = random.nextInt(4) == 0;
            innocent(
                c,
                () -> {
                  if (locks) {
                    exclusively(shape, () -> {});
                  }
                  way.await(bystanderOf(shape, executor));
                });
            left--;
        }
      }
    }

    private Ways.Waker callerOf(int shape, Executor executor) {
      switch (shape) {
        case 0:
          return wake -> client.call(() -> executor.execute(wake));
        case 1:
          return wake ->
              executor.execute(
                  unchecked(
                      () -> {
                        call();
                        wake.run();
                      }));
        default:
          return client::call;
      }
    }

    private Ways.Waker bystanderOf(int shape, Executor executor) {
      switch (shape) {
        case 0:
          return client::schedule;
        case 1:
          return client::execute;
        case 2:
          return executor::execute;
        default:
          return wake -> {
            executor.execute(unchecked(this::call));
            executor.execute(wake);
          };
      }
    }

    private void call() throws IOException {
      Steps.echo(sockets.get(), "?");
    }

    private void exclusively(int shape, Scenario inside) throws Exception {
      if (shape == 0) {
        permits.acquire();
        inside.run();
        permits.release();
      } else if (shape == 1) {
        String item = pooled.take();
        inside.run();
        pooled.add(item);
      } else {
        lock.lock();
        try {
          inside.run();
        } finally {
          lock.unlock();
        }
      }
    }

    private void guilty(Connection c, Scenario work) throws Exception {
      try (Statement first = c.createStatement()) {
        first.execute("SELECT 1");
      }
      work.run();
      c.commit();
      guilty.incrementAndGet();
    }

    private void innocent(Connection c, Scenario work) throws Exception {
      try (Statement first = c.createStatement()) {
        first.execute("SELECT 2");
      }
      work.run();
      c.commit();
    }
  }
}
