package dev.txhound.it.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Scenario;
import dev.txhound.it.support.Steps;
import dev.txhound.it.support.Suite;
import java.sql.Connection;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.test.context.ContextConfiguration;

/** Which test answers for a violation on its own thread, or in work that was handed off. */
class BlameIT {
  private static Run gate(int exitCode, Class<?> tests) throws Exception {
    return Suite.run(Jvm.withAgent("mode=fail").exitingWith(exitCode), tests);
  }

  static class HandingOff {
    static final ExecutorService POOL = Executors.newSingleThreadExecutor();

    @Test
    void cleanOnThePool() throws Exception {
      POOL.submit(Shop::payInTwoPhases).get();
    }

    @Test
    void guiltyByExecute() throws Exception {
      POOL.execute(Shop::pay);
      POOL.submit(() -> {}).get();
    }

    @Test
    void guiltyByStage() {
      CompletableFuture.runAsync(() -> {}).thenRunAsync(Shop::pay, POOL).join();
    }

    @Test
    void guiltyByStream() {
      IntStream.range(0, 8).parallel().forEach(i -> Shop.pay());
    }

    @Test
    void guiltyByThread() throws Exception {
      Thread thread = new Thread(Shop::pay);
      thread.start();
      thread.join();
    }

    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void guiltyUnderATimeout() {
      Shop.pay();
    }

    @Test
    void guiltyThoughAborted() {
      Shop.pay();
      Assumptions.abort();
    }

    @TestFactory
    Stream<DynamicTest> made() {
      return Stream.of(
          DynamicTest.dynamicTest("guiltyDynamic", Shop::pay),
          DynamicTest.dynamicTest("cleanDynamic", Shop::payInTwoPhases));
    }

    @Test
    void stillCleanOnThePool() throws Exception {
      POOL.submit(Shop::payInTwoPhases).get();
    }
  }

  @Test
  @Tag("jdk")
  void aTestAnswersForWhatItHandsOffAndTheExitCodeStays() throws Exception {
    Run run = gate(0, HandingOff.class);
    assertThat(Suite.failed(run)).hasSize(7).allMatch(test -> test.startsWith("guilty"));
    assertThat(Suite.passed(run))
        .containsExactly("cleanDynamic", "cleanOnThePool", "stillCleanOnThePool");
  }

  static class OnVirtualThreads {
    static void run(Runnable work) throws Exception {
      ((ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null))
          .submit(work)
          .get();
    }

    @Test
    void clean() throws Exception {
      run(Shop::payInTwoPhases);
    }

    @Test
    void guilty() throws Exception {
      run(Shop::pay);
    }
  }

  @Test
  @Tag("jdk")
  void alsoToAVirtualThread() throws Exception {
    assumeTrue(Jvm.version() >= 21);
    assertThat(Suite.failed(gate(0, OnVirtualThreads.class))).containsExactly("guilty");
  }

  static class FailingByItself {
    @AfterEach
    void pay() {
      Shop.pay();
    }

    @Test
    void broken() {
      throw new IllegalStateException("its own");
    }
  }

  @Test
  void aTestsOwnFailureStaysInFront() throws Exception {
    assertThat(gate(0, FailingByItself.class).out)
        .contains(
            "failed: broken IllegalStateException its own",
            "Suppressed: java.lang.AssertionError: txhound: network");
  }

  static class GuiltySetUp {
    @BeforeAll
    static void pay() {
      Shop.pay();
    }

    @Test
    void clean() {
      Shop.payInTwoPhases();
    }
  }

  @Test
  void aClassAnswersForItsSetUp() throws Exception {
    Run run = gate(0, GuiltySetUp.class);
    assertThat(Suite.failed(run)).containsExactly("GuiltySetUp");
    assertThat(Suite.passed(run)).containsExactly("clean");
  }

  @Execution(ExecutionMode.CONCURRENT)
  static class SideBySide {
    static final CyclicBarrier ALL_RUNNING = new CyclicBarrier(3);
    static final ExecutorService POOL = Executors.newSingleThreadExecutor();

    @Test
    void clean() throws Exception {
      meanwhile(() -> POOL.submit(Shop::payInTwoPhases).get());
    }

    @Test
    void guilty() throws Exception {
      meanwhile(Shop::pay);
    }

    @Test
    void guiltyOnThePool() throws Exception {
      meanwhile(() -> POOL.submit(Shop::pay).get());
    }

    static void meanwhile(Scenario work) throws Exception {
      ALL_RUNNING.await();
      work.run();
      ALL_RUNNING.await();
    }
  }

  @Test
  void parallelTestsAreToldApart() throws Exception {
    assertThat(Suite.failed(gate(0, SideBySide.class)))
        .containsExactly("guilty", "guiltyOnThePool");
  }

  static class LateWork {
    static final CompletableFuture<Void> SECOND_RUNS = new CompletableFuture<>();
    static CompletableFuture<Void> late;

    @Test
    void first() {
      late = SECOND_RUNS.thenRun(Shop::pay);
    }

    @Test
    void second() {
      SECOND_RUNS.complete(null);
      late.join();
    }
  }

  static class LeftOpen {
    static Connection leaked;

    @Test
    void first() throws Exception {
      leaked = Db.Kind.H2.connect();
      leaked.setAutoCommit(false);
      Db.update(leaked);
    }

    @Test
    void second() throws Exception {
      Steps.get(Shop.GATEWAY);
    }
  }

  @ParameterizedTest
  @ValueSource(classes = {LateWork.class, LeftOpen.class})
  void whatAnEarlierTestLeftFailsTheRun(Class<?> tests) throws Exception {
    assertOnlyTheRunFailed(gate(3, tests));
  }

  @ContextConfiguration
  static class CachedContext extends UnderSpring {
    static final Semaphore ORDERED = new Semaphore(0);
    static final Semaphore PAID = new Semaphore(0);

    @Configuration
    @EnableScheduling
    static class Jobs {
      @Bean
      Thread listener() {
        Shop.pay();
        Thread listener =
            new Thread(
                () -> {
                  while (true) {
                    ORDERED.acquireUninterruptibly();
                    Shop.pay();
                    PAID.release();
                  }
                });
        listener.setDaemon(true);
        listener.start();
        return listener;
      }

      @Scheduled(cron = "* * * * * *")
      void job() {
        Shop.pay();
        PAID.release();
      }
    }

    @Test
    void first() throws Exception {
      awaitBoth();
    }

    @Test
    void second() throws Exception {
      awaitBoth();
    }

    static void awaitBoth() throws InterruptedException {
      PAID.drainPermits();
      ORDERED.release();
      PAID.acquire(2);
    }
  }

  @Test
  void soDoTheStartAndTheThreadsOfASpringContext() throws Exception {
    assumeTrue(Jvm.version() >= 17);
    assertOnlyTheRunFailed(gate(3, CachedContext.class));
  }

  static void assertOnlyTheRunFailed(Run run) {
    assertThat(Suite.failed(run)).isEmpty();
    assertThat(Suite.passed(run)).containsExactly("first", "second");
    assertThat(run.err).containsPattern("(?s)failing this run.*No single test.*" + Run.NETWORK);
  }
}
