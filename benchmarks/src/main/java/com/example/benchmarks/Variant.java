package com.example.benchmarks;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What a JVM is measured with. The peers write nothing, which is the least that they can cost. */
enum Variant {
  NONE,
  TXHOUND,
  OPENTELEMETRY,
  P6SPY;

  static final String JAVA = Path.of(System.getProperty("java.home"), "bin", "java").toString();
  static final File ERRORS = new File("errors.log");

  /** For a JVM that is about to start. */
  List<String> flags() throws IOException {
    if (this == TXHOUND) {
      AgentLog.clear();
    }
    return switch (this) {
      case NONE -> List.of();
      case TXHOUND ->
          List.of("-javaagent:" + System.getProperty("agent.jar") + "=" + AgentLog.OPTION);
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

  /** Starts a JVM with this one's class path. */
  Process start(List<String> moreFlags, Class<?> main, String... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(JAVA);
    command.addAll(flags());
    command.addAll(moreFlags);
    command.addAll(
        List.of("-Xmx512m", "-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command)
        .redirectError(ProcessBuilder.Redirect.appendTo(ERRORS))
        .start();
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
