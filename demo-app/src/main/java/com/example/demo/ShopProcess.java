package com.example.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.example.shop.Shop;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URI;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** The shop, in a JVM of its own under the agent. */
final class ShopProcess implements AutoCloseable {
  static final String JAVA = Path.of(System.getProperty("java.home"), "bin", "java").toString();

  final int port;
  private final Process process;

  /** The agent is its jar, with any options after an equals sign. */
  ShopProcess(String agent, Path logs, String databaseUrl, URI gateway) throws IOException {
    ProcessBuilder command =
        new ProcessBuilder(
            JAVA,
            "-javaagent:" + agent,
            "-cp",
            System.getProperty("java.class.path"),
            Shop.class.getName(),
            gateway.toString());
    command.environment().put("SHOP_DATABASE_URL", databaseUrl);
    command.environment().put("TXHOUND_DIR", logs.toString());
    process = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    String line =
        new BufferedReader(new InputStreamReader(process.getInputStream(), UTF_8)).readLine();
    if (line == null) {
      throw new IOException("the shop did not start");
    }
    port = Integer.parseInt(line);
  }

  @Override
  public void close() throws IOException {
    process.getOutputStream().close();
    process.onExit().completeOnTimeout(process, 20, TimeUnit.SECONDS).join().destroyForcibly();
  }
}
