package dev.txhound.it.live;

import static dev.txhound.it.support.Steps.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.example.demo.Database;
import com.example.demo.ShopProcess;
import com.example.demo.ShopTables;
import com.example.demo.SlowGateway;
import com.fasterxml.jackson.databind.JsonNode;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Live;
import dev.txhound.it.support.Run;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The demo's shop, started with no agent and starved, then attached to. */
class StarvedShopIT {
  private static final int POOL_SIZE = 4;
  private static final String PAYMENT_CALL =
      "at +com.example.shop.PaymentGateway.charge\\(PaymentGateway.java:\\d+\\)";

  @AutoClose private final Database database = Database.start(Jvm.databaseUrl(), Path.of("target"));
  @AutoClose private final SlowGateway gateway = new SlowGateway(Duration.ofSeconds(3));
  @AutoClose private final ShopProcess shop;
  private final AtomicInteger orders = new AtomicInteger();

  StarvedShopIT() throws Exception {
    ShopTables.create(database, 200);
    shop =
        ShopProcess.in(Jvm.withoutAgent().folder, database.url(), gateway.uri())
            .java(Jvm.tool("java"))
            .flags("-XX:TieredStopAtLevel=1")
            .poolSize(POOL_SIZE)
            .borrowTimeout(Duration.ofMinutes(5))
            .paymentTimeout(Duration.ofMinutes(5))
            .retryAfter(Duration.ofMinutes(10))
            .start();
  }

  private void checkOut(String route, int times) {
    for (int i = 0; i < times; i++) {
      Future<Integer> unused = shop.post("/" + route + "/" + orders.incrementAndGet());
    }
  }

  private String attachAndLook() throws Exception {
    assertThat(Run.txhound("attach", String.valueOf(shop.pid()))).contains("is being watched");
    return Run.txhound("top", "--once", String.valueOf(shop.pid()));
  }

  @Test
  void aGatewayThatNeverAnswersIsNamedByInference() throws Exception {
    gateway.behave(SlowGateway.Behaviour.STALL_BEFORE_CHARGING);
    // These wait for the gateway too, with no connection.
    checkOut("two-phase", 3);
    await(() -> gateway.stalledCalls() == 3);
    checkOut("faulty", POOL_SIZE + 2);
    await(() -> gateway.stalledCalls() == 3 + POOL_SIZE && shop.pool().waiting == 2);

    assertThat(attachAndLook())
        .contains("4 of 4 in use, 2 waiting", "DRY", "4 connections held")
        .containsPattern(
            "4 connections, for over .*, in I/O \\(inferred\\)\\s+"
                + PAYMENT_CALL
                + "\\s+held by +com.example.shop.Checkout.payInOneTransaction");

    gateway.behave(SlowGateway.Behaviour.APPROVE);
    gateway.resume();
    await(() -> shop.pool().inUse == 0 && shop.pool().waiting == 0);
    await(() -> Live.top(shop.pid()).get("transactions").isEmpty());
  }

  @Test
  void aSlowGatewayIsNamedAndThenSeenExactly() throws Exception {
    checkOut("faulty", 40 * POOL_SIZE);
    await(() -> shop.pool().waiting > POOL_SIZE);

    assertThat(attachAndLook()).containsPattern(PAYMENT_CALL);

    await(
        () -> {
          JsonNode row = Live.top(shop.pid()).at("/transactions/0");
          if (!row.has("target")) {
            return false;
          }
          assertThat(row.get("inferred").asBoolean()).isFalse();
          assertThat(row.get("pool").asText()).isEqualTo("shop");
          assertThat(row.get("backendPid").asInt()).isPositive();
          assertThat(Run.method(row.get("at")) + " since " + Run.method(row.get("site")))
              .isEqualTo("charge since payInOneTransaction");
          return true;
        });
    shop.kill();
  }
}
