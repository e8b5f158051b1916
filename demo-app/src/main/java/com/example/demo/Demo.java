package com.example.demo;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;

/** Sends checkouts and a search to the shop under the agent, then prints the agent's report. */
public final class Demo {
  private static final int ORDERS_EACH = 3;
  private static final Duration GATEWAY_DELAY = Duration.ofMillis(800);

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
    HttpServerTuning.apply();
    Path workDir = Path.of(args[1]);
    Demo demo = new Demo(args[0], Files.createTempDirectory(workDir, "txhound-"));
    System.out.println(
        "Starting PostgreSQL, a payment gateway that takes "
            + GATEWAY_DELAY.toMillis()
            + " ms, and the shop.");
    try (Database database = Database.start(System.getProperty("database", "embedded"), workDir);
        SlowGateway gateway = new SlowGateway(GATEWAY_DELAY)) {
      ShopTables.create(database, 2 * ORDERS_EACH);
      demo.runShop(database, gateway);
    }
    demo.printReport();
  }

  private void runShop(Database database, SlowGateway gateway)
      throws IOException, SQLException, InterruptedException {
    ZombieScene zombie = new ZombieScene(database);
    try (ShopProcess shop =
        ShopProcess.in(logs, zombie.shopDatabaseUrl(), gateway.uri()).agent(agentJar).start()) {
      checkOut(
          "The two-phase checkout commits, calls the gateway, and commits again.",
          shop.port(),
          "two-phase");
      checkOut(
          "The faulty checkout calls the gateway inside its transaction.", shop.port(), "faulty");
      zombie.play(shop, "zombies=report");
    }
    try (ShopProcess shop =
        ShopProcess.in(logs, zombie.shopDatabaseUrl(), gateway.uri())
            .agent(agentJar, "zombies=cancel")
            .start()) {
      zombie.play(shop, "zombies=cancel");
    }
  }

  private void checkOut(String title, int port, String route)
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
      if (status != 200) {
        throw new IOException("POST " + path + " gave " + status);
      }
      System.out.println("  POST " + path + " paid");
    }
  }

  private void printReport() throws IOException, InterruptedException {
    System.out.println();
    System.out.println("$ java -jar txhound.jar report");
    if (new ProcessBuilder(
                ShopProcess.JAVA, "-jar", agentJar, "report", logs.resolve("txhound").toString())
            .inheritIO()
            .start()
            .waitFor()
        != 0) {
      throw new IOException("the report failed");
    }
  }
}
