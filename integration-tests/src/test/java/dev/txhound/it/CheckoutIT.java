package dev.txhound.it;

import static com.example.demo.SlowGateway.Behaviour.APPROVE;
import static com.example.demo.SlowGateway.Behaviour.DECLINE;
import static com.example.demo.SlowGateway.Behaviour.FAIL_AFTER_CHARGING;
import static com.example.demo.SlowGateway.Behaviour.FAIL_BEFORE_CHARGING;
import static com.example.demo.SlowGateway.Behaviour.STALL_AFTER_CHARGING;
import static com.example.demo.SlowGateway.Behaviour.STALL_AFTER_DECLINING;
import static com.example.demo.SlowGateway.Behaviour.STALL_BEFORE_CHARGING;
import static dev.txhound.it.support.Steps.await;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import com.example.demo.Database;
import com.example.demo.ShopProcess;
import com.example.demo.ShopTables;
import com.example.demo.SlowGateway;
import com.example.demo.SlowGateway.Behaviour;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The demo's two-phase checkout charges no order twice, and leaves none unsettled. */
class CheckoutIT {
  private static final int ORDERS = 40;
  private static final int SWEEP_BATCH = 16;
  private static final Duration NEVER = Duration.ofHours(1);
  private static final Duration SOON = Duration.ofMillis(200);

  private Path folder;
  private Database database;
  private Connection connection;
  private SlowGateway gateway;
  private CompletableFuture<Integer> stalledReply;

  @BeforeEach
  void open() throws Exception {
    folder = Jvm.withoutAgent().folder;
    database = Database.start(Jvm.databaseUrl(), folder);
    ShopTables.create(database, ORDERS);
    connection = DriverManager.getConnection(database.url());
    gateway = new SlowGateway(Duration.ZERO);
  }

  @AfterEach
  void close() throws Exception {
    gateway.close();
    connection.close();
    database.close();
  }

  @Test
  void theSweeperSettlesWhatAKilledShopLeftAndTheAgentFindsNothing() throws Exception {
    try (ShopProcess shop = shop().start()) {
      stall(shop, "/two-phase/1", STALL_BEFORE_CHARGING);
      stall(shop, "/two-phase/2", STALL_AFTER_CHARGING);
      stall(shop, "/two-phase/3", STALL_AFTER_DECLINING);
      await(() -> shop.pool().inUse == 0);
      shop.kill();
    }
    assertThat(statuses(3)).containsOnly("pending_payment");
    assertThat(charges(3)).containsExactly(0, 1, 0);

    gateway.behave(APPROVE);
    try (ShopProcess shop = shop().agent(Jvm.JAR, "long=10m").retryAfter(SOON).start()) {
      awaitSettled();
      assertThat(shop.post("/two-phase/4").get()).isEqualTo(200);
    }
    // The dead shop's first call gets through after all.
    gateway.resume();
    assertThat(statuses(4)).containsExactly("paid", "paid", "declined", "paid");
    assertThat(charges(4)).containsExactly(1, 1, 0, 1);

    JsonNode report =
        new ObjectMapper().readTree(Run.txhound("report", "--format", "json", folder + "/txhound"));
    assertThat(report.get("findings")).isEmpty();
    assertThat(report.get("problems")).isEmpty();
    assertThat(report.get("transactions").findValues("site"))
        .extracting(Run::method)
        .contains("begin", "settle");
  }

  /** Shows that the gateway would reveal a double charge. */
  @Test
  void theFaultyCheckoutChargesTwiceAfterAKill() throws Exception {
    try (ShopProcess shop = shop().poolSize(1).start()) {
      stall(shop, "/faulty/1", STALL_AFTER_CHARGING);
      assertThat(shop.pool().inUse).isOne();
      shop.kill();
    }
    gateway.behave(APPROVE);
    try (ShopProcess shop = shop().start()) {
      assertThat(shop.post("/faulty/1").get()).isEqualTo(200);
    }
    assertThat(gateway.charges(1)).isEqualTo(2);
  }

  @Test
  void aTimeoutOrAnErrorIsNoDecline() throws Exception {
    try (ShopProcess shop = shop().paymentTimeout(Duration.ofMillis(500)).start()) {
      int orderId = 0;
      for (Behaviour trouble :
          List.of(
              FAIL_BEFORE_CHARGING,
              FAIL_AFTER_CHARGING,
              STALL_BEFORE_CHARGING,
              STALL_AFTER_CHARGING)) {
        gateway.behave(trouble);
        assertThat(shop.post("/two-phase/" + ++orderId).get()).isEqualTo(202);
        gateway.behave(APPROVE);
        assertThat(shop.post("/two-phase/" + orderId).get()).as("a repeat").isEqualTo(202);
      }
    }
    assertThat(statuses(4)).containsOnly("pending_payment");

    gateway.behave(FAIL_BEFORE_CHARGING);
    try (ShopProcess shop = shop().retryAfter(SOON).start()) {
      await(() -> gateway.calls(1) >= 3);
      assertThat(statuses(4)).containsOnly("pending_payment");
      gateway.behave(APPROVE);
      awaitSettled();
    }
    gateway.resume();
    assertThat(statuses(4)).containsOnly("paid");
    assertThat(charges(4)).containsOnly(1);
  }

  @Test
  void repeatedCheckoutsOfOneOrderMakeOneCallUnlessItWasDeclined() throws Exception {
    try (ShopProcess shop = shop().start()) {
      List<CompletableFuture<Integer>> clicks =
          IntStream.range(0, 20).mapToObj(click -> shop.post("/two-phase/1")).collect(toList());
      assertThat(clicks).extracting(CompletableFuture::join).isSubsetOf(200, 202).contains(200);
      assertThat(shop.post("/two-phase/1").get()).isEqualTo(200);
      assertThat(gateway.calls(1)).isOne();

      gateway.behave(DECLINE);
      assertThat(shop.post("/two-phase/2").get()).isEqualTo(402);
      assertThat(statuses(2)).containsExactly("paid", "declined");
      gateway.behave(APPROVE);
      assertThat(shop.post("/two-phase/2").get()).isEqualTo(200);
      assertThat(charges(2)).containsOnly(1);

      assertThat(shop.post("/two-phase/999").get()).isEqualTo(404);
      assertThat(shop.get("/two-phase/3").get()).isEqualTo(405);
      assertThat(gateway.calls(999) + gateway.calls(3)).isZero();
    }
  }

  @Test
  void aLateDeclineDoesNotUndoTheNextPayment() throws Exception {
    try (ShopProcess shop = shop().start()) {
      stall(shop, "/two-phase/1", STALL_AFTER_DECLINING);
      gateway.behave(APPROVE);
      try (ShopProcess sweeping = shop().retryAfter(SOON).start()) {
        awaitSettled();
      }
      assertThat(shop.post("/two-phase/1").get()).isEqualTo(200);
      gateway.resume();
      assertThat(stalledReply.get()).isEqualTo(402);
    }
    assertThat(statuses(1)).containsExactly("paid");
    assertThat(gateway.charges(1)).isOne();
  }

  @Test
  void twoSweepersShareTheWorkAndSkipAKeyThatMayBeForgotten() throws Exception {
    gateway.behave(FAIL_AFTER_CHARGING);
    try (ShopProcess one = shop().retryAfter(SOON).start();
        ShopProcess other = shop().retryAfter(SOON).start()) {
      // Dated ahead, the payments all come due at once, and only when this test says so.
      database.execute("ALTER TABLE payments ALTER tried_at SET DEFAULT 'infinity'");
      for (int orderId = 1; orderId <= ORDERS; orderId++) {
        assertThat(one.post("/two-phase/" + orderId).get()).isEqualTo(202);
      }
      gateway.behave(STALL_AFTER_CHARGING);
      database.execute(
          "UPDATE payments SET created_at = now() - interval '2 days' WHERE order_id = " + ORDERS);
      database.execute("UPDATE payments SET tried_at = now() WHERE order_id < " + ORDERS);
      await(() -> gateway.stalledCalls() == 2 * SWEEP_BATCH);
      gateway.behave(APPROVE);
      gateway.resume();
      await(() -> !statuses(ORDERS - 1).contains("pending_payment"));

      database.execute("UPDATE payments SET tried_at = now()");
      await(
          () ->
              (Files.readString(one.console()) + Files.readString(other.console()))
                  .contains("orders [" + ORDERS + "] are too old to send again"));
    }
    assertThat(statuses(ORDERS - 1)).containsOnly("paid");
    assertThat(charges(ORDERS)).containsOnly(1);
    assertThat(gateway.calls(ORDERS)).isOne();
  }

  private ShopProcess.Builder shop() {
    return ShopProcess.in(folder, database.url(), gateway.uri())
        .java(Jvm.tool("java"))
        .flags("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
        .poolSize(4)
        .borrowTimeout(NEVER)
        .paymentTimeout(NEVER)
        .retryAfter(NEVER);
  }

  private void stall(ShopProcess shop, String path, Behaviour how) throws Exception {
    int before = gateway.stalledCalls();
    gateway.behave(how);
    stalledReply = shop.post(path);
    await(() -> gateway.stalledCalls() > before);
  }

  private void awaitSettled() throws Exception {
    await(() -> !statuses(ORDERS).contains("pending_payment"));
  }

  /** Of the first orders. */
  private List<String> statuses(int orders) throws Exception {
    List<String> statuses = new ArrayList<>();
    try (ResultSet rows =
        connection
            .createStatement()
            .executeQuery("SELECT status FROM orders ORDER BY id LIMIT " + orders)) {
      while (rows.next()) {
        statuses.add(rows.getString(1));
      }
    }
    return statuses;
  }

  private List<Integer> charges(int orders) {
    return IntStream.rangeClosed(1, orders).mapToObj(gateway::charges).collect(toList());
  }
}
