package dev.txhound.it.clients;

import static dev.txhound.it.support.Db.inTransaction;
import static dev.txhound.it.support.Run.NETWORK;
import static dev.txhound.it.support.Steps.LOOPBACK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Scenario;
import dev.txhound.it.support.Steps;
import feign.Feign;
import feign.RequestLine;
import io.netty.channel.epoll.Epoll;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpMethod;
import java.io.File;
import java.net.URI;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Request;
import org.apache.hc.client5.http.async.methods.SimpleRequestBuilder;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.impl.async.HttpAsyncClients;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.http.impl.client.BasicResponseHandler;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestTemplate;
import org.springframework.web.reactive.function.client.WebClient;
import reactor.core.publisher.Mono;
import reactor.netty.DisposableServer;
import reactor.netty.http.HttpProtocol;
import reactor.netty.http.server.HttpServer;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.async.AsyncResponseTransformer;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3AsyncClient;
import software.amazon.awssdk.services.s3.S3BaseClientBuilder;
import software.amazon.awssdk.services.s3.S3Client;

@Tag("libraries")
class HttpClientsIT {
  @AutoClose private final Remote remote = new Remote();

  /** Each is a class of its own, which a JVM loads only if it needs it. */
  enum Http implements ClientCheck.Client {
    REST_CLIENT(17) {
      @Override
      public Scenario open(int port) {
        RestClient client = RestClient.create(url(port));
        return () -> client.get().retrieve().body(String.class);
      }
    },
    REST_TEMPLATE(17) {
      @Override
      @SuppressWarnings("removal")
      public Scenario open(int port) {
        RestTemplate client = new RestTemplate();
        return () -> client.getForObject(url(port), String.class);
      }
    },
    WEB_CLIENT_ON_NATIVE_TRANSPORT(17) {
      @Override
      public Scenario open(int port) {
        assertThat(
                Epoll.isAvailable()
                    || !System.getProperty("os.arch").equals("amd64")
                    || File.separatorChar != '/')
            .isTrue();
        WebClient client = WebClient.create(url(port));
        return () -> client.get().retrieve().bodyToMono(String.class).block();
      }
    },
    FEIGN(11) {
      @Override
      public Scenario open(int port) {
        Payments client = Feign.builder().target(Payments.class, url(port));
        return () -> client.pay();
      }
    },
    VERTX(11) {
      @Override
      public Scenario open(int port) {
        var client = Vertx.vertx().createHttpClient();
        return () ->
            client
                .request(HttpMethod.GET, port, Steps.LOOPBACK, "/pay")
                .compose(request -> request.send().compose(response -> response.body()))
                .toCompletionStage()
                .toCompletableFuture()
                .get();
      }
    },
    OKHTTP(11) {
      @Override
      public Scenario open(int port) {
        OkHttpClient client = new OkHttpClient();
        return () ->
            client.newCall(new Request.Builder().url(url(port)).build()).execute().body().string();
      }
    },
    APACHE_4(11) {
      @Override
      public Scenario open(int port) {
        var client = org.apache.http.impl.client.HttpClients.createDefault();
        return () ->
            client.execute(
                new org.apache.http.client.methods.HttpGet(url(port)), new BasicResponseHandler());
      }
    },
    APACHE_4_ASYNC(11) {
      @Override
      public Scenario open(int port) {
        var client = org.apache.http.impl.nio.client.HttpAsyncClients.createDefault();
        client.start();
        return () ->
            client.execute(new org.apache.http.client.methods.HttpGet(url(port)), null).get();
      }
    },
    APACHE_5(11) {
      @Override
      public Scenario open(int port) {
        var client = HttpClients.createDefault();
        return () -> client.execute(new HttpGet(url(port)), response -> response.getCode());
      }
    },
    APACHE_5_ASYNC(11) {
      @Override
      public Scenario open(int port) {
        var client = HttpAsyncClients.createDefault();
        client.start();
        return () -> client.execute(SimpleRequestBuilder.get(url(port)).build(), null).get();
      }
    },
    JETTY(17) {
      @Override
      public Scenario open(int port) throws Exception {
        var client = new org.eclipse.jetty.client.HttpClient();
        client.start();
        return () -> client.GET(url(port));
      }
    },
    AWS(11) {
      @Override
      public Scenario open(int port) {
        S3Client client = Aws.atLoopback(S3Client.builder(), port).build();
        return () -> client.getObjectAsBytes(request -> request.bucket("invoices").key("1"));
      }
    },
    AWS_ASYNC(11) {
      @Override
      public Scenario open(int port) {
        S3AsyncClient client = Aws.atLoopback(S3AsyncClient.builder(), port).build();
        return () ->
            client
                .getObject(
                    request -> request.bucket("invoices").key("1"),
                    AsyncResponseTransformer.toBytes())
                .join();
      }
    };

    final int oldestJava;

    Http(int oldestJava) {
      this.oldestJava = oldestJava;
    }

    static String url(int port) {
      return "http://localhost:" + port + "/";
    }
  }

  public interface Payments {
    @RequestLine("GET /")
    String pay();
  }

  private static final class Aws {
    /** With its region and keys given, the SDK asks no metadata service for them. */
    static <B extends S3BaseClientBuilder<B, ?>> B atLoopback(B builder, int port) {
      return builder
          .endpointOverride(URI.create(Http.url(port)))
          .forcePathStyle(true)
          .region(Region.US_EAST_1)
          .credentialsProvider(
              StaticCredentialsProvider.create(AwsBasicCredentials.create("none", "none")));
    }
  }

  @ParameterizedTest
  @EnumSource
  void overHttp1(Http client) throws Exception {
    assumeTrue(Jvm.version() >= client.oldestJava);
    ClientCheck.verify(URI.create(remote.http()).getPort(), client, remote.heard::size);
  }

  @Test
  void okHttpOverHttp2() throws Exception {
    AtomicInteger calls = new AtomicInteger();
    DisposableServer server = Http2Server.start(calls);
    try {
      ClientCheck.verify(
          server.port(),
          port -> {
            OkHttpClient client =
                new OkHttpClient.Builder().protocols(List.of(Protocol.H2_PRIOR_KNOWLEDGE)).build();
            return () ->
                client
                    .newCall(new Request.Builder().url(Http.url(port)).build())
                    .execute()
                    .body()
                    .string();
          },
          calls::get);
    } finally {
      server.disposeNow();
    }
  }

  private static final class Http2Server {
    static DisposableServer start(AtomicInteger calls) {
      return HttpServer.create()
          .host(LOOPBACK)
          .protocol(HttpProtocol.H2C)
          .handle(
              (request, response) ->
                  response.sendString(Mono.just("call " + calls.incrementAndGet())))
          .bindNow();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"WEB_CLIENT_ON_NATIVE_TRANSPORT", "APACHE_5_ASYNC"})
  void theWaitIsAnAsynchronousCallsCost(Http client) throws Exception {
    assumeTrue(Jvm.version() >= client.oldestJava);
    remote.delayMillis = 1000;
    int port = URI.create(remote.http()).getPort();
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  Scenario call = client.open(port);
                  call.run();
                  inTransaction(call);
                });
    assertThat(run.onlyFinding(NETWORK).get("ioMillis").asDouble()).isGreaterThanOrEqualTo(500);
  }
}
