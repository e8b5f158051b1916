package dev.txhound.it.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

/** A scenario that goes on step by step, so that a test can act on its JVM in between. */
public final class Live implements AutoCloseable {
  private final Jvm jvm;
  private final Process process;
  private final BufferedReader out;

  /** Returns at the scenario's first {@link #pause}. */
  public Live(Jvm jvm, Scenario scenario) throws Exception {
    this.jvm = jvm;
    process = jvm.start(scenario);
    out = new BufferedReader(new InputStreamReader(process.getInputStream(), UTF_8));
    awaitPause();
  }

  /** Called by the scenario. */
  public static void pause() throws IOException {
    System.out.println("paused");
    assertThat(System.in.read()).isNotNegative();
  }

  public long pid() {
    return process.pid();
  }

  /** Lets it run to its next pause. */
  public void step() throws Exception {
    resume();
    awaitPause();
  }

  /** Lets it run to its end. */
  public Run finish() throws Exception {
    resume();
    return jvm.await(process);
  }

  private void resume() throws IOException {
    process.getOutputStream().write(1);
    process.getOutputStream().flush();
  }

  private void awaitPause() throws Exception {
    String line = out.readLine();
    assertThat(line).as(() -> line == null ? errors() : "what the JVM printed").isEqualTo("paused");
  }

  private String errors() {
    return new BufferedReader(new InputStreamReader(process.getErrorStream(), UTF_8))
        .lines()
        .collect(joining("\n"));
  }

  public String attach(String... options) throws Exception {
    return Run.txhound("attach", String.valueOf(pid()), String.join(",", options));
  }

  public JsonNode top() throws Exception {
    return top(pid());
  }

  public static JsonNode top(long pid) throws Exception {
    return new ObjectMapper().readTree(Run.txhound("top", "--format", "json", String.valueOf(pid)));
  }

  @Override
  public void close() {
    process.destroyForcibly();
  }
}
