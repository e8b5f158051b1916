package dev.txhound.it.waits;

import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.it.support.Scenario;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Exchanger;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.Phaser;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/** Each way to wait for another thread. A finding's site names the way. */
public final class Ways {
  /** Has some other thread run the step that ends the wait. */
  @FunctionalInterface
  interface Waker {
    void later(Runnable wake) throws Exception;
  }

  @FunctionalInterface
  interface Way {
    void await(Waker waker) throws Exception;
  }

  static final Map<String, Way> ALL =
      new TreeMap<>(
          Map.ofEntries(
              Map.entry("future", Ways::future),
              Map.entry("stage", Ways::stage),
              Map.entry("latch", Ways::latch),
              Map.entry("queue", Ways::queue),
              Map.entry("deque", Ways::deque),
              Map.entry("transfer", Ways::transfer),
              Map.entry("rendezvous", Ways::rendezvous),
              Map.entry("semaphore", Ways::semaphore),
              Map.entry("condition", Ways::condition),
              Map.entry("monitor", Ways::monitor),
              Map.entry("phaser", Ways::phaser),
              Map.entry("barrier", Ways::barrier),
              Map.entry("exchanger", Ways::exchanger),
              Map.entry("pipe", Ways::pipe),
              Map.entry("park", Ways::park)));

  private Ways() {}

  static void future(Waker waker) throws Exception {
    CompletableFuture<String> answer = new CompletableFuture<>();
    waker.later(() -> answer.complete("ok"));
    answer.get();
  }

  static void stage(Waker waker) throws Exception {
    CompletableFuture<String> answer = new CompletableFuture<>();
    waker.later(() -> answer.complete("ok"));
    answer
        .thenApply(String::strip)
        .thenApplyAsync(String::length, ForkJoinPool.commonPool())
        .join();
  }

  static void latch(Waker waker) throws Exception {
    CountDownLatch answered = new CountDownLatch(1);
    waker.later(answered::countDown);
    answered.await();
  }

  static void queue(Waker waker) throws Exception {
    BlockingQueue<String> answers = new ArrayBlockingQueue<>(1);
    waker.later(() -> answers.add("ok"));
    answers.take();
  }

  static void deque(Waker waker) throws Exception {
    BlockingQueue<String> answers = new LinkedBlockingDeque<>();
    waker.later(() -> answers.add("ok"));
    assertThat(answers.poll(1, TimeUnit.MINUTES)).isNotNull();
  }

  static void transfer(Waker waker) throws Exception {
    BlockingQueue<String> answers = new LinkedTransferQueue<>();
    waker.later(() -> answers.add("ok"));
    answers.take();
  }

  static void rendezvous(Waker waker) throws Exception {
    BlockingQueue<String> answers = new SynchronousQueue<>();
    waker.later(unchecked(() -> answers.put("ok")));
    answers.take();
  }

  static void semaphore(Waker waker) throws Exception {
    Semaphore answered = new Semaphore(0);
    waker.later(answered::release);
    answered.acquire();
  }

  static void condition(Waker waker) throws Exception {
    Lock lock = new ReentrantLock();
    Condition changed = lock.newCondition();
    AtomicBoolean answered = new AtomicBoolean();
    lock.lock();
    try {
      waker.later(
          () -> {
            lock.lock();
            try {
              answered.set(true);
              changed.signal();
            } finally {
              lock.unlock();
            }
          });
      while (!answered.get()) {
        changed.await();
      }
    } finally {
      lock.unlock();
    }
  }

  static void monitor(Waker waker) throws Exception {
    AtomicBoolean answered = new AtomicBoolean();
    Object monitor = new Object();
    synchronized (monitor) {
      waker.later(
          () -> {
            synchronized (monitor) {
              answered.set(true);
              monitor.notifyAll();
            }
          });
      while (!answered.get()) {
        monitor.wait(60_000);
      }
    }
  }

  static void phaser(Waker waker) throws Exception {
    Phaser both = new Phaser(2);
    waker.later(both::arrive);
    both.arriveAndAwaitAdvance();
  }

  static void barrier(Waker waker) throws Exception {
    CyclicBarrier both = new CyclicBarrier(2);
    onceParked(waker, both::await);
    both.await();
  }

  static void exchanger(Waker waker) throws Exception {
    Exchanger<String> both = new Exchanger<>();
    onceParked(waker, () -> both.exchange("ok"));
    both.exchange("thanks");
  }

  static void pipe(Waker waker) throws Exception {
    PipedInputStream in = new PipedInputStream();
    PipedOutputStream out = new PipedOutputStream(in);
    onceParked(waker, out::close);
    assertThat(in.read()).isNegative();
  }

  static void park(Waker waker) throws Exception {
    Thread waiter = Thread.currentThread();
    AtomicBoolean answered = new AtomicBoolean();
    onceParked(
        waker,
        () -> {
          answered.set(true);
          LockSupport.unpark(waiter);
        });
    while (!answered.get()) {
      LockSupport.park(answered);
    }
  }

  /** In these ways, whoever comes second does not wait at all. */
  private static void onceParked(Waker waker, Scenario wake) throws Exception {
    Thread waiter = Thread.currentThread();
    AtomicBoolean isAboutToWait = new AtomicBoolean();
    waker.later(
        unchecked(
            () -> {
              while (!isAboutToWait.get()
                  || (waiter.getState() != Thread.State.WAITING
                      && waiter.getState() != Thread.State.TIMED_WAITING)) {
                Thread.onSpinWait();
              }
              wake.run();
            }));
    // Handing off may park too, and so does, for a moment, a thread with a permit left over.
    LockSupport.unpark(waiter);
    LockSupport.park();
    isAboutToWait.set(true);
  }

  public static Runnable unchecked(Scenario work) {
    return () -> {
      try {
        work.run();
      } catch (Exception e) {
        throw new IllegalStateException(e);
      }
    };
  }
}
