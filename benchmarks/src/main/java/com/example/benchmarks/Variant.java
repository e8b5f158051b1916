package com.example.benchmarks;

import java.util.List;

/** What a JVM is measured with. The peers write nothing, which is the least that they can cost. */
enum Variant {
  NONE,
  TXHOUND,
  OPENTELEMETRY,
  P6SPY;

  List<String> flags() {
    return switch (this) {
      case NONE -> List.of();
      case TXHOUND -> List.of("-javaagent:" + System.getProperty("agent.jar"));
      case OPENTELEMETRY ->
          List.of(
              "-javaagent:opentelemetry-javaagent.jar",
              "-Dotel.traces.exporter=none",
              "-Dotel.metrics.exporter=none",
              "-Dotel.logs.exporter=none");
      case P6SPY ->
          List.of(
              "-Dbenchmark.p6spy=true",
              "-Dp6spy.config.appender=com.p6spy.engine.spy.appender.Slf4JLogger",
              "-Dp6spy.config.executionThreshold=60000");
    };
  }
}
