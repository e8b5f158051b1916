package dev.txhound.it.gate;

import static dev.txhound.it.support.Db.inTransaction;
import static dev.txhound.it.support.Run.FILE;
import static dev.txhound.it.support.Run.NETWORK;
import static dev.txhound.it.support.Steps.LOOPBACK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Scenario;
import dev.txhound.it.support.ShortClassPath;
import dev.txhound.it.support.Steps;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.sql.Connection;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What is allowed, accepted or never reported excuses nothing else, in any order and at any rate.
 */
@ShortClassPath({ShortClassPath.KOTLIN, "com/squareup"})
class ExcusesIT {
  private static final int ORDERS = 12_000;

  @interface AllowIoInTransaction {
    String value();
  }

  @AutoClose private final Remote remote = new Remote();

  @AllowIoInTransaction("a cache beside the service")
  private static void accepted(Scenario step) throws Exception {
    step.run();
  }

  private static void plain(Scenario step) throws Exception {
    step.run();
  }

  /** The same SQL in each, and a few late ones take another step. */
  private static void orders(Scenario frequent, Scenario rare, int rareOnes) throws Exception {
    Connection connection = Db.Kind.H2.connect();
    for (int left = ORDERS; left > 0; left--) {
      inTransaction(connection, left % 200 == 0 && left / 200 <= rareOnes ? rare : frequent);
    }
  }

  private static void assertRareOnes(int expected, String rule, Run run) throws Exception {
    if (expected == 0) {
      run.assertClean();
    } else {
      assertThat(run.onlyFinding(rule).get("count").asInt()).isEqualTo(expected);
    }
  }

  /** Nothing is echoed, so that a busy machine still makes more than a hundred a second. */
  private static Scenario sendTo(int port) throws IOException {
    DatagramSocket socket = new DatagramSocket();
    socket.connect(new InetSocketAddress(LOOPBACK, port));
    return () -> socket.send(new DatagramPacket(new byte[1], 1));
  }

  @ParameterizedTest
  @CsvSource({"5, false", "0, false", "5, true", "0, true"})
  void aFrequentAcceptedCallExcusesNoRareOne(int rareOnes, boolean handsOff) throws Exception {
    int port = remote.udp();
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  ExecutorService executor = Executors.newSingleThreadExecutor();
                  Scenario send = sendTo(port);
                  Callable<Void> task =
                      () -> {
                        send.run();
                        return null;
                      };
                  Scenario step = handsOff ? () -> executor.submit(task).get() : send;
                  orders(() -> accepted(step), () -> plain(step), rareOnes);
                });
    assertRareOnes(rareOnes, NETWORK, run);
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 0})
  void aLoggersStreamExcusesNoOtherToItsFile(int rareOnes) throws Exception {
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  File file = new File("shop.log");
                  StreamHandler log =
                      new StreamHandler(new FileOutputStream(file, true), new SimpleFormatter());
                  OutputStream own = new FileOutputStream(file, true);
                  Scenario logs =
                      () -> {
                        log.publish(new LogRecord(Level.INFO, "paid"));
                        log.flush();
                      };
                  orders(logs, () -> own.write(1), rareOnes);
                });
    assertRareOnes(rareOnes, FILE, run);
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 0})
  void anAcceptedReadExcusesNoLaterOneOfAStreamThatWasOpenBefore(int rareOnes) throws Exception {
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  RandomAccessFile index = new RandomAccessFile("index.bin", "rw");
                  Scenario read = index::read;
                  orders(
                      () -> accepted(read),
                      () -> {
                        accepted(read);
                        plain(read);
                        plain(read);
                      },
                      rareOnes);
                });
    assertRareOnes(rareOnes, FILE, run);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCallerAcceptsACallThatIsAFindingAlready(boolean handsOff) throws Exception {
    int port = remote.udp();
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  Connection connection = Db.Kind.H2.connect();
                  Scenario send = sendTo(port);
                  Scenario step = handsOff ? () -> Steps.inBackground(send).get() : send;
                  connection.setAutoCommit(false);
                  // The opener stays on the stack, and the annotation is beneath it.
                  Scenario deliver =
                      () -> {
                        connection.createStatement().execute("SELECT 1");
                        step.run();
                        connection.commit();
                      };
                  plain(deliver);
                  for (int i = 0; i < 10; i++) {
                    accepted(deliver);
                  }
                });
    assertRareOnes(1, NETWORK, run);
  }

  @Test
  void anAcceptedHandOffExcusesNoLaterOneOfTheSameTransaction() throws Exception {
    int port = remote.udp();
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  Scenario send = sendTo(port);
                  Scenario step = () -> Steps.inBackground(send).get();
                  inTransaction(
                      Db.Kind.H2.connect(),
                      () ->
                          plain(
                              () -> {
                                accepted(step);
                                plain(step);
                              }));
                });
    assertRareOnes(1, NETWORK, run);
  }

  /** What an interceptor of the allowed client does for its token. */
  enum Token {
    BY_THE_SAME_CLIENT(url -> get(new OkHttpClient(), url)),
    BY_A_SOCKET(Steps::get),
    ON_ANOTHER_THREAD(url -> Steps.inBackground(() -> Steps.get(url)).get()),
    NONE(url -> {});

    interface Fetch {
      void from(String url) throws Exception;
    }

    @SuppressWarnings("ImmutableEnumChecker")
    final Fetch fetch;

    Token(Fetch fetch) {
      this.fetch = fetch;
    }
  }

  private static void get(OkHttpClient client, String url) throws IOException {
    client.newCall(new Request.Builder().url(url).build()).execute().close();
  }

  /** The allowed host is reached through a proxy, which is no other call. */
  @ParameterizedTest
  @EnumSource(Token.class)
  void anAllowedCallHidesNoCallOfItsInterceptor(Token token) throws Exception {
    int proxy = URI.create(remote.http()).getPort();
    String tokens = remote.http();
    Run run =
        Jvm.withAgent("allow=api.test")
            .run(
                () -> {
                  OkHttpClient api =
                      new OkHttpClient.Builder()
                          .proxy(new Proxy(Proxy.Type.HTTP, new InetSocketAddress(LOOPBACK, proxy)))
                          .addInterceptor(
                              chain -> {
                                try {
                                  token.fetch.from(tokens);
                                } catch (Exception e) {
                                  throw new IOException(e);
                                }
                                return chain.proceed(chain.request());
                              })
                          .build();
                  inTransaction(Db.Kind.H2.connect(), () -> get(api, "http://api.test/pay"));
                });
    if (token == Token.NONE) {
      run.assertClean();
    } else {
      assertThat(run.onlyFinding(NETWORK).get("target").asText())
          .isEqualTo(URI.create(tokens).getAuthority());
    }
  }
}
