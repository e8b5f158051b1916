package org.example.server;

import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.concurrent.Callable;

/** A server that txhound does not know. It runs a class, and opens transactions for that. */
public final class Launcher {
  private Launcher() {}

  /** Takes a class, or a folder and a class in that, and then the methods to call. */
  public static void main(String[] args) throws Exception {
    inTransaction(() -> "its own, before any application is there");
    boolean deploys = args[0].endsWith("/");
    ClassLoader loader =
        deploys
            ? new URLClassLoader(new URL[] {Path.of(args[0]).toUri().toURL()})
            : Launcher.class.getClassLoader();
    Class<?> application = loader.loadClass(args[deploys ? 1 : 0]);
    for (int i = deploys ? 2 : 1; i < args.length; i++) {
      Method method = application.getMethod(args[i]);
      method.invoke(null);
    }
  }

  public static void inTransaction(Callable<?> work) throws Exception {
    try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:launched")) {
      connection.setAutoCommit(false);
      connection.createStatement().execute("SELECT 1");
      work.call();
      connection.commit();
    }
  }

  public static String archive() throws Exception {
    return java.nio.file.Files.writeString(Path.of("archive.txt"), "paid").toString();
  }
}
