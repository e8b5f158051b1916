package dev.txhound.it.zombies;

import static dev.txhound.it.support.Steps.LOOPBACK;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Remote;
import io.undertow.Undertow;
import io.undertow.UndertowOptions;
import io.undertow.server.HttpHandler;
import io.undertow.server.handlers.BlockingHandler;
import io.undertow.servlet.Servlets;
import io.undertow.servlet.api.DeploymentManager;
import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.catalina.Wrapper;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.startup.Tomcat;
import org.apache.coyote.http2.Http2Protocol;
import org.apache.tomcat.util.net.SSLHostConfig;
import org.apache.tomcat.util.net.SSLHostConfigCertificate;
import org.eclipse.jetty.http2.server.HTTP2CServerConnectionFactory;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.ssl.SslContextFactory;

/**
 * The servers that are tested. Each listens on a plain port, with HTTP/2 if it can, and on one with
 * TLS.
 */
enum WebServer {
  JDK,
  TOMCAT,
  TOMCAT_9,
  JETTY,
  JETTY_SERVLET,
  JETTY_11,
  UNDERTOW,
  UNDERTOW_SERVLET;

  static final ExecutorService WORKERS = Executors.newCachedThreadPool();

  /** Of the one server in a scenario's JVM. */
  static Handler handler;

  static int port;
  static int tlsPort;

  /** A JVM that can run this server; the test is skipped if there is none. */
  Jvm jvm(String... options) throws Exception {
    assumeTrue(this == JDK || this == TOMCAT_9 || this == JETTY_11 || Jvm.version() >= 17);
    Jvm jvm = Jvm.withAgent(options).flags(Remote.trustFlags());
    if (this != TOMCAT_9 && this != JETTY_11) {
      return jvm;
    }
    String name = this == TOMCAT_9 ? "tomcat" : "jetty";
    return jvm.classPath(
        Path.of("target/older", name).toAbsolutePath()
            + "/*"
            + File.pathSeparator
            + Jvm.classPathWithout(name));
  }

  /** The route of a listing. A bare handler declares none. */
  String routeOfListing() {
    return this == JETTY || this == UNDERTOW ? "/*" : this == JDK ? "/listings" : "/listings/*";
  }

  void start(Handler given) throws Exception {
    handler = given;
    if (this == JDK) {
      OnJdk.start();
    } else if (name().startsWith("TOMCAT")) {
      OnTomcat.start(this == TOMCAT ? "JakartaServlet" : "JavaxServlet");
    } else if (name().startsWith("JETTY")) {
      OnJetty.start(this);
    } else {
      OnUndertow.start(this == UNDERTOW_SERVLET);
    }
  }

  private static final class OnJdk {
    static void start() throws Exception {
      port = serve(HttpServer.create(new InetSocketAddress(LOOPBACK, 0), 0));
      HttpsServer secure = HttpsServer.create(new InetSocketAddress(LOOPBACK, 0), 0);
      secure.setHttpsConfigurator(new HttpsConfigurator(Remote.tlsOfFlags()));
      tlsPort = serve(secure);
    }

    static int serve(HttpServer server) {
      server.setExecutor(WORKERS);
      com.sun.net.httpserver.HttpHandler shop =
          exchange -> {
            if (!exchange.getRequestHeaders().containsKey("Content-Length")) {
              // Java 11's server drops a connection whose request was not read to its end.
              exchange.getRequestBody().close();
            }
            StreamReply.serve(
                handler,
                exchange.getRequestURI().getPath(),
                (status, length) -> {
                  exchange.sendResponseHeaders(status, Math.max(0, length));
                  return exchange.getResponseBody();
                });
          };
      server.createContext("/", shop);
      server.createContext("/listings", shop);
      server.start();
      return server.getAddress().getPort();
    }
  }

  private static final class OnTomcat {
    static void start(String servlet) throws Exception {
      Tomcat tomcat = new Tomcat();
      Connector plain = connect(tomcat);
      plain.addUpgradeProtocol(new Http2Protocol());
      Connector secure = connect(tomcat);
      secure.setProperty("SSLEnabled", "true");
      SSLHostConfig tls = new SSLHostConfig();
      SSLHostConfigCertificate key =
          new SSLHostConfigCertificate(tls, SSLHostConfigCertificate.Type.UNDEFINED);
      key.setCertificateKeystoreFile(System.getProperty("javax.net.ssl.trustStore"));
      key.setCertificateKeystorePassword(Remote.PASSWORD);
      tls.addCertificate(key);
      tls.setTruststoreFile(null);
      secure.addSslHostConfig(tls);
      Wrapper wrapper =
          Tomcat.addServlet(
              tomcat.addContext("", null), "shop", Handler.class.getPackageName() + "." + servlet);
      wrapper.setAsyncSupported(true);
      wrapper.addMapping("/*");
      wrapper.addMapping("/listings/*");
      tomcat.start();
      port = plain.getLocalPort();
      tlsPort = secure.getLocalPort();
    }

    static Connector connect(Tomcat tomcat) {
      Connector connector = new Connector();
      connector.setPort(0);
      connector.setProperty("address", LOOPBACK);
      connector.setProperty("useVirtualThreads", String.valueOf(Runtime.version().feature() >= 21));
      tomcat.getService().addConnector(connector);
      return connector;
    }
  }

  private static final class OnJetty {
    static void start(WebServer kind) throws Exception {
      Server server = new Server();
      HttpConfiguration http = new HttpConfiguration();
      ServerConnector plain =
          new ServerConnector(
              server, new HttpConnectionFactory(http), new HTTP2CServerConnectionFactory(http));
      SslContextFactory.Server tls = new SslContextFactory.Server();
      tls.setKeyStorePath(System.getProperty("javax.net.ssl.trustStore"));
      tls.setKeyStorePassword(Remote.PASSWORD);
      ServerConnector secure = new ServerConnector(server, tls);
      for (ServerConnector connector : List.of(plain, secure)) {
        connector.setHost(LOOPBACK);
        server.addConnector(connector);
      }
      Object handler = kind == JETTY ? Core.create() : servlets(kind == JETTY_11 ? "" : ".ee10");
      Server.class
          .getMethod("setHandler", org.eclipse.jetty.server.Handler.class)
          .invoke(server, handler);
      server.start();
      port = plain.getLocalPort();
      tlsPort = secure.getLocalPort();
    }

    /** By reflection, since the two versions differ in their package. */
    static Object servlets(String environment) throws Exception {
      Class<?> type =
          Class.forName("org.eclipse.jetty" + environment + ".servlet.ServletContextHandler");
      Object context = type.getConstructor().newInstance();
      for (String mapping : List.of("/*", "/listings/*")) {
        Object holder =
            type.getMethod("addServlet", String.class, String.class)
                .invoke(context, JakartaServlet.class.getName(), mapping);
        holder.getClass().getMethod("setAsyncSupported", boolean.class).invoke(holder, true);
      }
      return context;
    }

    static final class Core extends org.eclipse.jetty.server.Handler.Abstract {
      static Object create() {
        return new Core();
      }

      @Override
      public boolean handle(Request request, Response response, Callback callback)
          throws IOException {
        StreamReply.serve(
            WebServer.handler,
            request.getHttpURI().getPath(),
            (status, length) -> {
              response.setStatus(status);
              if (length >= 0) {
                response.getHeaders().put("Content-Length", length);
              }
              return Content.Sink.asOutputStream(response);
            });
        callback.succeeded();
        return true;
      }
    }
  }

  private static final class OnUndertow {
    static void start(boolean withServlets) throws Exception {
      Undertow server =
          Undertow.builder()
              .addHttpListener(0, LOOPBACK)
              .addHttpsListener(0, LOOPBACK, Remote.tlsOfFlags())
              .setServerOption(UndertowOptions.ENABLE_HTTP2, true)
              .setWorkerThreads(32)
              .setHandler(
                  withServlets
                      ? Deployment.start()
                      : new BlockingHandler(
                          exchange ->
                              StreamReply.serve(
                                  handler,
                                  exchange.getRequestPath(),
                                  (status, length) -> {
                                    exchange.setStatusCode(status).setResponseContentLength(length);
                                    return exchange.getOutputStream();
                                  })))
              .build();
      server.start();
      port = ((InetSocketAddress) server.getListenerInfo().get(0).getAddress()).getPort();
      tlsPort = ((InetSocketAddress) server.getListenerInfo().get(1).getAddress()).getPort();
    }

    static final class Deployment {
      static HttpHandler start() throws Exception {
        DeploymentManager manager =
            Servlets.defaultContainer()
                .addDeployment(
                    Servlets.deployment()
                        .setClassLoader(Handler.class.getClassLoader())
                        .setContextPath("")
                        .setDeploymentName("shop")
                        .addServlet(
                            Servlets.servlet(JakartaServlet.class)
                                .setAsyncSupported(true)
                                .addMappings("/*", "/listings/*")));
        manager.deploy();
        return manager.start();
      }
    }
  }
}
