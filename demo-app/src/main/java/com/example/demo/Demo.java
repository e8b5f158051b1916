package com.example.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.example.shop.Shop;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Sends checkouts to the shop under the agent, then prints the agent's report. */
public final class Demo {
  private static final int ORDERS_EACH = 3;
  private static final Duration GATEWAY_DELAY = Duration.ofMillis(800);
  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();

  private final HttpClient client = HttpClient.newHttpClient();
  private final String agentJar;
  private final Path logs;
  private int lastOrderId;

  private Demo(String agentJar, Path logs) {
    this.agentJar = agentJar;
    this.logs = logs;
  }

  /** Takes the agent's jar and a folder to work in. */
  public static void main(String[] args) throws IOException, SQLException, InterruptedException {
    Path workDir = Path.of(args[1]);
    Demo demo = new Demo(args[0], Files.createTempDirectory(workDir, "txhound-"));
    System.out.println(
        "Starting PostgreSQL, a payment gateway that takes "
            + GATEWAY_DELAY.toMillis()
            + " ms, and the shop.");
    try (Database database = Database.start(System.getProperty("database", "embedded"), workDir);
        SlowGateway gateway = new SlowGateway(GATEWAY_DELAY)) {
      database.execute(
          "INSERT INTO orders SELECT generate_series(1, " + 2 * ORDERS_EACH + "), 'new'");
      demo.runShop(database, gateway);
    }
    demo.printReport();
  }

  private void runShop(Database database, SlowGateway gateway)
      throws IOException, InterruptedException {
    ProcessBuilder command =
        new ProcessBuilder(
            JAVA,
            "-javaagent:" + agentJar,
            "-cp",
            System.getProperty("java.class.path"),
            Shop.class.getName(),
            gateway.uri().toString());
    command.environment().put("SHOP_DATABASE_URL", database.url());
    command.environment().put("TXHOUND_DIR", logs.toString());
    Process shop = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    try (OutputStream keepsItRunning = shop.getOutputStream();
        BufferedReader output =
            new BufferedReader(new InputStreamReader(shop.getInputStream(), UTF_8))) {
      String port = output.readLine();
      if (port == null) {
        throw new IOException("the shop did not start");
      }
      checkOut(
          "The two-phase checkout commits, calls the gateway, and commits again.",
          port,
          "two-phase");
      checkOut("The faulty checkout calls the gateway inside its transaction.", port, "faulty");
    } finally {
      if (!shop.waitFor(20, TimeUnit.SECONDS)) {
        shop.destroyForcibly().waitFor();
      }
    }
  }

  private void checkOut(String title, String port, String route)
      throws IOException, InterruptedException {
    System.out.println();
    System.out.println(title);
    for (int i = 0; i < ORDERS_EACH; i++) {
      String path = "/" + route + "/" + ++lastOrderId;
      HttpRequest request =
          HttpRequest.newBuilder(URI.create("http://localhost:" + port + path))
              .timeout(Duration.ofMinutes(1))
              .POST(HttpRequest.BodyPublishers.noBody())
              .build();
      int status = client.send(request, HttpResponse.BodyHandlers.discarding()).statusCode();
      if (status != 204) {
        throw new IOException("POST " + path + " gave " + status);
      }
      System.out.println("  POST " + path + " paid");
    }
  }

  private void printReport() throws IOException, InterruptedException {
    System.out.println();
    System.out.println("$ java -jar txhound.jar report");
    if (new ProcessBuilder(JAVA, "-jar", agentJar, "report", logs.toString())
            .inheritIO()
            .start()
            .waitFor()
        != 0) {
      throw new IOException("the report failed");
    }
  }
}
