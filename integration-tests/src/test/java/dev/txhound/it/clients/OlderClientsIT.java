package dev.txhound.it.clients;

import static dev.txhound.it.support.Db.inTransaction;
import static dev.txhound.it.support.Run.NETWORK;
import static dev.txhound.it.support.Steps.LOOPBACK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Scenario;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.logging.LoggingHandler;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import org.apache.hc.client5.http.async.methods.SimpleHttpRequest;
import org.apache.hc.client5.http.impl.async.HttpAsyncClients;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Versions that lack methods which today's have. */
@Tag("libraries")
class OlderClientsIT {
  @AutoClose private final Remote remote = new Remote();

  private static Jvm with(String folder, String inPlaceOf) throws IOException {
    return Jvm.withAgent()
        .classPath(
            Path.of("target/older", folder).toAbsolutePath()
                + "/*"
                + File.pathSeparator
                + Jvm.classPathWithout(inPlaceOf));
  }

  private static void assertOneCall(Run run) throws Exception {
    assertThat(run.onlyFinding(NETWORK).get("count").asInt()).isOne();
    assertThat(run.rows("incomplete")).isEmpty();
  }

  @Test
  void httpClient50() throws Exception {
    URI url = URI.create(remote.http());
    assertOneCall(
        with("httpclient", "httpcomponents")
            .run(
                () -> {
                  var client = HttpAsyncClients.createDefault();
                  client.start();
                  Scenario call =
                      () -> client.execute(new SimpleHttpRequest("GET", url), null).get();
                  call.run();
                  inTransaction(Db.Kind.H2.connect(), call);
                }));
  }

  @Test
  @SuppressWarnings("deprecation") // The only event loop that 4.0 has.
  void netty40() throws Exception {
    int port = remote.tcp();
    assertOneCall(
        with("netty", "netty")
            .run(
                () -> {
                  Bootstrap client = new Bootstrap();
                  client
                      .group(new NioEventLoopGroup(1))
                      .channel(NioSocketChannel.class)
                      .handler(new LoggingHandler());
                  client.connect(LOOPBACK, port).sync();
                  inTransaction(Db.Kind.H2.connect(), () -> client.connect(LOOPBACK, port).sync());
                }));
  }
}
