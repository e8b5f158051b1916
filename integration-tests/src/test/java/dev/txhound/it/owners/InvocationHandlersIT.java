package dev.txhound.it.owners;

import static dev.txhound.it.support.Db.inTransaction;
import static dev.txhound.it.support.Run.NETWORK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Pool;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.ShortClassPath;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.net.HttpURLConnection;
import java.net.URI;
import java.sql.Connection;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A handler that only passes a call on is generated code in all but name. */
@Tag("jdk")
@ShortClassPath
class InvocationHandlersIT {
  @AutoClose private final Remote remote = new Remote();

  @Test
  void theSiteIsTheCallerOfAProxyUnlessItsHandlerMakesTheCall() throws Exception {
    String url = remote.http();
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  Connection c = Db.Kind.H2.connect();
                  inTransaction(c, () -> passesOn(url));
                  inTransaction(c, () -> callsByItself(url));
                });
    assertThat(run.verdicts())
        .containsExactlyInAnyOrder(NETWORK + " in passesOn", NETWORK + " in invoke");
    assertThat(run.records("finding").toString()).contains("Forwarding.invoke\"");
  }

  private static void passesOn(String url) throws Exception {
    HttpURLConnection call = (HttpURLConnection) URI.create(url).toURL().openConnection();
    Pool.proxy(Runnable.class, new Forwarding(new FutureTask<>(call::getResponseCode))).run();
  }

  private static void callsByItself(String url) {
    Pool.proxy(Runnable.class, new Client(url)).run();
  }

  private static final class Forwarding implements InvocationHandler {
    private final Object target;

    Forwarding(Object target) {
      this.target = target;
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) throws Exception {
      return method.invoke(target, arguments);
    }
  }

  private static final class Client implements InvocationHandler {
    private final String url;

    Client(String url) {
      this.url = url;
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) throws IOException {
      URI.create(url).toURL().openStream().close();
      return null;
    }
  }
}
