package dev.txhound.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.demo.Demo;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Run;
import org.junit.jupiter.api.Test;

class DemoIT {
  @Test
  void endsWithTheFaultyCheckoutsPaymentCallAndTheZombieSearch() throws Exception {
    Jvm jvm = Jvm.withoutAgent().variable("TXHOUND_LONG", "10m");
    Run run =
        jvm.command(
            Jvm.tool("java"),
            "-Ddatabase=" + System.getProperty("database"),
            "-cp",
            Jvm.CLASS_PATH,
            Demo.class.getName(),
            Jvm.JAR,
            jvm.folder.toString());
    assertThat(run.out)
        .containsPattern(
            "(?s)zombies=report.*ms after: +active +SELECT id, pg_sleep.*zombies=cancel.*ms after: +no row")
        .contains("1 violation and 1 warning in 9 transactions", "GET /listings")
        .containsPattern("at +com.example.shop.PaymentGateway.charge\\(")
        .containsPattern("began at +com.example.shop.Checkout.payInOneTransaction\\(");
    assertThat(
            ProcessHandle.allProcesses().flatMap(process -> process.info().commandLine().stream()))
        .noneMatch(command -> command.contains(jvm.folder.toString()));
  }
}
