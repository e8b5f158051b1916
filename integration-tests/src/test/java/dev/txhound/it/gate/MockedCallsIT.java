package dev.txhound.it.gate;

import static dev.txhound.it.support.Run.NETWORK;
import static dev.txhound.it.support.Steps.assertBlocked;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.mockStatic;
import static org.mockito.Mockito.mockingDetails;
import static org.mockito.Mockito.spy;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.withSettings;
import static org.springframework.test.web.client.match.MockRestRequestMatchers.anything;
import static org.springframework.test.web.client.response.MockRestResponseCreators.withSuccess;

import com.fasterxml.jackson.databind.JsonNode;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Steps;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.mockito.MockMakers;
import org.mockito.MockedStatic;
import org.springframework.test.web.client.ExpectedCount;
import org.springframework.test.web.client.MockRestServiceServer;
import org.springframework.web.client.RestClient;

/** Calls that count as network calls though no socket opens. */
class MockedCallsIT {
  public interface Gateway<T> {
    void charge(long cents, T card, double rate);
  }

  public static class Card implements Gateway<String> {
    @Override
    public void charge(long cents, String card, double rate) {
      Shop.unchecked(() -> Steps.get(Shop.GATEWAY));
    }

    static void refund() {}
  }

  static final class Fake extends Card {
    int calls;

    @Override
    public void charge(long cents, String card, double rate) {
      calls++;
    }

    int calls() {
      return calls;
    }
  }

  /** Has a method of the same name, and is no gateway. */
  static final class Battery {
    void charge() {}
  }

  @SuppressWarnings("unchecked")
  private static List<Gateway<String>> standIns() {
    return List.of(
        new Card(),
        new Fake(),
        mock(Gateway.class),
        mock(Card.class),
        mock(Card.class, withSettings().mockMaker(MockMakers.SUBCLASS)),
        spy(new Card()),
        (cents, card, rate) -> assertThat(cents + card + rate).isEqualTo("7visa0.5"),
        (Gateway<String>)
            Proxy.newProxyInstance(
                Gateway.class.getClassLoader(),
                new Class<?>[] {Gateway.class},
                (proxy, method, arguments) -> null));
  }

  /** Spring's test jar plugs into Mockito, and needs Java 17. */
  private static Jvm withoutSpring(String... options) throws IOException {
    return Jvm.withAgent(options).classPath(Jvm.classPathWithout("spring-test"));
  }

  private static void pay(Gateway<String> gateway) {
    Shop.inTransaction(() -> gateway.charge(7, "visa", 0.5));
  }

  @ParameterizedTest
  @ValueSource(strings = {"Gateway#charge", "dev.txhound.it.gate.MockedCallsIT$Gateway#*"})
  void mocksFakesAndTheRealThingGiveOneFinding(String io) throws Exception {
    JsonNode finding =
        withoutSpring("io=" + io)
            .run(() -> standIns().forEach(MockedCallsIT::pay))
            .onlyFinding(NETWORK);
    assertThat(finding.get("count").asInt()).isEqualTo(8);
    assertThat(finding.get("target").asText()).isEqualTo(Gateway.class.getName() + "#charge");
    assertThat(Run.method(finding.get("site"))).isEqualTo("pay");
  }

  @Test
  void callsOutsideATransactionAndLookAlikesAreClean() throws Exception {
    withoutSpring("io=Gateway#*")
        .run(
            () -> {
              List<Gateway<String>> gateways = standIns();
              gateways.forEach(gateway -> gateway.charge(7, "visa", 0.5));
              Shop.inTransaction(
                  () -> {
                    new Battery().charge();
                    assertThat(new Fake().calls()).isZero();
                    for (Gateway<String> gateway : gateways) {
                      if (mockingDetails(gateway).isMock()) {
                        verify(gateway).charge(7, "visa", 0.5);
                      }
                    }
                  });
            })
        .assertClean();
  }

  @Test
  void aStaticMethodCountsMockedOrNotAndCanBeBlocked() throws Exception {
    Run run =
        withoutSpring("io=Card#refund", "mode=block")
            .run(
                () ->
                    Shop.inTransaction(
                        () -> {
                          assertBlocked(NETWORK, Card::refund);
                          try (MockedStatic<Card> mocked = mockStatic(Card.class)) {
                            assertBlocked(NETWORK, Card::refund);
                          }
                        }));
    assertThat(run.findings())
        .isNotEmpty()
        .allMatch(finding -> finding.get("target").asText().endsWith("Card#refund"));
  }

  @Test
  void mockRestServiceServerNeedsNoOption() throws Exception {
    assumeTrue(Jvm.version() >= 17);
    Run run = Jvm.withAgent().run(() -> MockedRest.callOutsideAndInside());
    assertThat(run.onlyFinding(NETWORK).get("target").asText()).isEqualTo("pay.example:443");
    assertThat(run.written()).doesNotContain("secret", "4111");
  }

  /** A class of its own, which Java 11 never loads. */
  private static final class MockedRest {
    static void callOutsideAndInside() {
      RestClient.Builder builder = RestClient.builder();
      MockRestServiceServer.bindTo(builder)
          .build()
          .expect(ExpectedCount.twice(), anything())
          .andRespond(withSuccess());
      RestClient client = builder.build();
      client.get().uri("https://outside.example/").retrieve().toBodilessEntity();
      Shop.inTransaction(
          () ->
              client
                  .get()
                  .uri("https://pay.example/secret?card=4111")
                  .retrieve()
                  .toBodilessEntity());
    }
  }
}
