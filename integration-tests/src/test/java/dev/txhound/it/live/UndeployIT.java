package dev.txhound.it.live;

import static dev.txhound.it.support.Run.FILE;
import static dev.txhound.it.support.Run.NETWORK;
import static dev.txhound.it.support.Steps.LOOPBACK;
import static dev.txhound.it.support.Steps.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.zaxxer.hikari.HikariDataSource;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Services;
import dev.txhound.it.support.ShortClassPath;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.catalina.Context;
import org.apache.catalina.startup.Tomcat;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An application that is undeployed from Tomcat, whose threads live on. */
@Tag("jdk")
@ShortClassPath(ShortClassPath.TOMCAT)
class UndeployIT {
  @AutoClose private final Remote remote = new Remote();

  @ParameterizedTest
  @ValueSource(strings = {"mode=off", "mode=report"})
  void itsClassLoaderIsCollected(String mode) throws Exception {
    assumeTrue(Jvm.version() >= 17);
    Jvm jvm =
        Jvm.withAgent(mode, "metrics=" + Services.freePort())
            .flags("-XX:SoftRefLRUPolicyMSPerMB=0", "-Dgateway=" + remote.http());
    Path application = jvm.folder.resolve("shop/WEB-INF");
    String servlet = "dev/txhound/it/live/UndeployIT$Checkout.class";
    Files.createDirectories(application.resolve("classes/" + servlet).getParent());
    Files.copy(Path.of("target/test-classes", servlet), application.resolve("classes/" + servlet));
    for (Class<?> library : List.of(JdbcDataSource.class, HikariDataSource.class)) {
      Path jar = Path.of(library.getProtectionDomain().getCodeSource().getLocation().toURI());
      Files.copy(
          jar, Files.createDirectories(application.resolve("lib")).resolve(jar.getFileName()));
    }

    Run run = jvm.run(() -> Container.deployAndUndeploy());

    if (!mode.equals("mode=off")) {
      assertThat(run.verdicts()).contains(NETWORK + " in charge", FILE + " in doGet");
    }
  }

  /** Apart, so that Java 11 never loads Tomcat 11. */
  private static final class Container {
    static void deployAndUndeploy() throws Exception {
      Tomcat tomcat = new Tomcat();
      tomcat.setBaseDir("tomcat");
      tomcat.setPort(0);
      tomcat.getConnector().setProperty("address", LOOPBACK);
      tomcat.start();
      WeakReference<ClassLoader> loader = serveOnce(tomcat);
      for (int tries = 0; loader.get() != null && tries < 100; tries++) {
        System.gc();
        Thread.sleep(100);
      }
      assertThat(loader.get()).isNull();
    }

    private static WeakReference<ClassLoader> serveOnce(Tomcat tomcat) throws Exception {
      Context context = tomcat.addContext("/shop", Path.of("shop").toAbsolutePath().toString());
      Tomcat.addServlet(context, "checkout", UndeployIT.class.getName() + "$Checkout");
      context.addServletMappingDecoded("/*", "checkout");
      for (int i = 0; i < 20; i++) {
        assertThat(
                read(
                    "http://"
                        + LOOPBACK
                        + ":"
                        + tomcat.getConnector().getLocalPort()
                        + "/shop/pay"))
            .contains("WebappClassLoader");
      }
      WeakReference<ClassLoader> loader = new WeakReference<>(context.getLoader().getClassLoader());
      tomcat.getHost().removeChild(context);
      return loader;
    }
  }

  /** Deployed with a driver and a pool of its own. */
  public static final class Checkout extends HttpServlet {
    private final HikariDataSource pool = new HikariDataSource();
    private final ExecutorService workers = Executors.newSingleThreadExecutor();

    @Override
    public void init() {
      pool.setDriverClassName("org.h2.Driver");
      pool.setJdbcUrl("jdbc:h2:mem:shop;DB_CLOSE_ON_EXIT=FALSE");
    }

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response)
        throws IOException {
      response.getWriter().print(pool.getClass().getClassLoader());
      try (Connection c = pool.getConnection();
          Statement statement = c.createStatement()) {
        c.setAutoCommit(false);
        statement.execute("SELECT 1");
        charge();
        workers.submit(Checkout::charge).get();
        new FileOutputStream("invoice.txt").close();
        c.commit();
      } catch (SQLException | InterruptedException | ExecutionException e) {
        throw new IOException(e);
      }
    }

    private static int charge() throws IOException {
      URI gateway = URI.create(System.getProperty("gateway"));
      try (Socket socket = new Socket(gateway.getHost(), gateway.getPort())) {
        return socket.getPort();
      }
    }

    @Override
    public void destroy() {
      workers.shutdown();
      pool.close();
      org.h2.Driver.unload();
    }
  }
}
