package com.example.benchmarks;

import java.util.List;
import java.util.concurrent.Callable;

/** The kinds of work that take {@link Turns}. */
enum Shape {
  H2(Plain::transaction, Trait.PEERS),
  POSTGRES(Plain::transaction, Trait.PEERS, Trait.POSTGRES),
  JDBC_TEMPLATE(Frameworks::jdbcTemplate, Trait.PEERS, Trait.NO_TRANSACTION),
  HIBERNATE(Frameworks::hibernate, Trait.PEERS),
  LOGGING(Plain::logging, Trait.PEERS),
  FUTURES(Concurrent::futures, Trait.PEERS),
  REPORTED_CALL(Plain::call, Trait.PEERS, Trait.VIOLATES),
  OPEN_FILES(Plain::openFiles, Trait.PEERS, Trait.VIOLATES),
  REQUEST(Servers::tomcat, Trait.PEERS),
  TRACED(Frameworks::traced, Trait.PEERS),
  SOCKET(Plain::socket, Trait.NO_TRANSACTION),
  SPRING(Frameworks::spring),
  SPRING_DATA(Frameworks::springData),
  JOOQ(Frameworks::jooq),
  MYBATIS(Frameworks::myBatis),
  JTA(Frameworks::jta),
  NETTY(Servers::netty),
  BATCH(Plain::batch),
  MILLION_ROWS(Plain::millionRows, Trait.NO_TRANSACTION),
  THOUSAND_QUERIES(Plain::thousandQueries),
  NEW_SQL(Plain::newSql, Trait.NO_TRANSACTION),
  SECOND_CONNECTION(Plain::secondConnection),
  READ_ALL_BYTES(Plain::readAllBytes, Trait.VIOLATES),
  THOUSAND_STAGES(Concurrent::thousandStages),
  PARALLEL_STREAM(Concurrent::parallelStream),
  AWAITED_TASK(Concurrent::awaitedTask),
  AWAITED_CALL(Concurrent::awaitedCall, Trait.VIOLATES),
  COROUTINE(Concurrent::coroutine),
  VIRTUAL_THREADS(Concurrent::virtualThreads, Trait.JAVA_21),
  ALLOWED_CALL(Plain::call, Trait.ALLOWS),
  ALLOWED_CALL_UNDER_BLOCK(Plain::call, Trait.ALLOWS, Trait.BLOCKS),
  KNOWN_CALL(Plain::call, Trait.BASELINE, Trait.VIOLATES),
  KNOWN_CALL_UNDER_BLOCK(Plain::call, Trait.BASELINE, Trait.BLOCKS, Trait.VIOLATES),
  FUTURES_WITH_BASELINE(Concurrent::futures, Trait.BASELINE),
  OPEN_FILES_WITH_BASELINE(Plain::openFiles, Trait.BASELINE, Trait.VIOLATES),
  HIBERNATE_WITH_BASELINE(Frameworks::hibernate, Trait.BASELINE),
  HIBERNATE_UNDER_FAIL(Frameworks::hibernate, Trait.FAILS),
  H2_AFTER_ATTACH(Plain::transaction, Trait.ATTACHED),
  FUTURES_AFTER_ATTACH(Concurrent::futures, Trait.ATTACHED),
  EXECUTOR_ROUND_TRIP(Waiting.EXECUTOR_ROUND_TRIP::prepareBeside, Trait.NO_TRANSACTION),
  BUSY_EXECUTOR(Waiting.BUSY_EXECUTOR::prepareBeside, Trait.NO_TRANSACTION),
  EMPTY_TASKS(Waiting.EXECUTOR_OF_EMPTY_TASKS::prepareBeside, Trait.NO_TRANSACTION),
  LOCK_HAND_OVER(Waiting.LOCK_HAND_OVER::prepareBeside, Trait.NO_TRANSACTION),
  MONITOR_HAND_OVER(Waiting.MONITOR_HAND_OVER::prepareBeside, Trait.NO_TRANSACTION);

  enum Trait {
    /** It is also timed under the OpenTelemetry agent and p6spy. */
    PEERS,

    POSTGRES,
    JAVA_21,
    NO_TRANSACTION,
    VIOLATES,
    ALLOWS,
    BASELINE,
    BLOCKS,
    FAILS,
    ATTACHED
  }

  /** Sets the work up, and returns one operation. */
  @FunctionalInterface
  interface Preparation {
    Callable<Integer> prepare(Stock stock) throws Exception;
  }

  @SuppressWarnings("ImmutableEnumChecker") // Each is a static method.
  final Preparation preparation;

  @SuppressWarnings("ImmutableEnumChecker") // It cannot be changed.
  private final List<Trait> traits;

  Shape(Preparation preparation, Trait... traits) {
    this.preparation = preparation;
    this.traits = List.of(traits);
  }

  boolean has(Trait trait) {
    return traits.contains(trait);
  }
}
