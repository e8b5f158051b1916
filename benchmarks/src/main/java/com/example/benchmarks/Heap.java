package com.example.benchmarks;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * Prints the megabytes of heap that are live under a load. It ends with a handed-off call, which an
 * agent that has kept up must find.
 */
public final class Heap {
  enum Load {
    FUTURES_JOINED,
    FUTURES_KEPT,
    FUTURES_QUEUED,
    VIRTUAL_THREADS,
    VIRTUAL_THREADS_AFTER_TRANSACTIONS;

    boolean needsVirtualThreads() {
      return name().startsWith("VIRTUAL");
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
  }

  private static final int FUTURES = 1_000_000;
  private static final int THREADS = 100_000;
  private static final int WARM_UP_BATCHES = 30;

  private final HikariDataSource pool = new HikariDataSource();
  private final ExecutorService executor = Executors.newSingleThreadExecutor();
  private final List<CompletableFuture<Integer>> futures = new ArrayList<>();
  private final CountDownLatch measured = new CountDownLatch(1);

  private Heap() {
    pool.setJdbcUrl("jdbc:h2:mem:heap");
  }

  public static void main(String[] args) throws Exception {
    new Heap().measure(Load.valueOf(args[0]));
    System.exit(0);
  }

  private void measure(Load load) throws Exception {
    SocketPair gateway = new SocketPair();
    gateway.connect();
    if (load.needsVirtualThreads()) {
      boolean afterTransaction = load == Load.VIRTUAL_THREADS_AFTER_TRANSACTIONS;
      // A parked thread keeps its frames, which are three times as large before the JIT is done.
      for (int batch = 0; batch < WARM_UP_BATCHES; batch++) {
        CountDownLatch parked = new CountDownLatch(1);
        park(THREADS / 10, afterTransaction, parked);
        parked.countDown();
      }
      park(THREADS, afterTransaction, measured);
    }
    try (Connection connection = pool.getConnection()) {
      connection.setAutoCommit(false);
      if (!load.needsVirtualThreads()) {
        handOff(load);
      }
      Future<Integer> call = executor.submit(gateway::roundTrip);
      System.out.println(liveMegabytes());
      measured.countDown();
      futures.forEach(CompletableFuture::join);
      call.get();
      connection.commit();
    }
  }

  private void handOff(Load load) {
    if (load == Load.FUTURES_QUEUED) {
      Future<Boolean> unused = executor.submit(() -> measured.await(1, TimeUnit.HOURS));
    }
    for (int i = 0; i < FUTURES; i++) {
      CompletableFuture<Integer> future =
          CompletableFuture.supplyAsync(() -> 1, executor).thenApply(one -> one + 1);
      if (load != Load.FUTURES_QUEUED) {
        future.join();
      }
      if (load != Load.FUTURES_JOINED) {
        futures.add(future);
      }
    }
  }

  private void park(int count, boolean afterTransaction, CountDownLatch until) throws Exception {
    ExecutorService threads =
        (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    // A few at a time, so that none waits for the pool with a deeper stack.
    Semaphore starting = new Semaphore(4);
    for (int i = 0; i < count; i++) {
      starting.acquire();
      Future<Boolean> unused =
          threads.submit(
              () -> {
                if (afterTransaction) {
                  transact();
                }
                starting.release();
                return until.await(1, TimeUnit.HOURS);
              });
    }
    starting.acquire(4);
  }

  private void transact() throws SQLException {
    try (Connection connection = pool.getConnection();
        Statement statement = connection.createStatement()) {
      connection.setAutoCommit(false);
      statement.execute("SELECT 1");
      connection.commit();
    }
  }

  /** The second collection takes the weak references that the first has cleared. */
  private static double liveMegabytes() throws InterruptedException {
    System.gc();
    Thread.sleep(300);
    System.gc();
    return (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory()) / 1e6;
  }
}
