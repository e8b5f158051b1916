package dev.txhound.boot;

import java.io.File;
import java.lang.instrument.Instrumentation;
import org.jspecify.annotations.Nullable;

/** The JVM's way in. Compiled for Java 8, so it names the rest of the agent only in strings. */
public final class Agent {
  /** One for all flags and attaches, so that each finds what the last one left. */
  private static @Nullable ClassLoader loader;

  private Agent() {}

  public static void premain(@Nullable String options, Instrumentation instrumentation) {
    start("dev.txhound.instrument.boot.Startup", options, instrumentation);
  }

  public static void agentmain(@Nullable String options, Instrumentation instrumentation) {
    start("dev.txhound.instrument.boot.Attachment", options, instrumentation);
  }

  /** An exception out of here would abort the JVM, so none leaves. */
  private static void start(
      String starter, @Nullable String flag, Instrumentation instrumentation) {
    if (isJava8()) {
      System.err.println("txhound: off, because it needs Java 11 or newer and this is Java 8");
      return;
    }
    try {
      load(starter)
          .getMethod("start", String.class, Instrumentation.class)
          .invoke(null, flag == null ? "" : flag, instrumentation);
    } catch (Exception | LinkageError e) {
      Throwable cause = e;
      while (cause.getCause() != null) {
        cause = cause.getCause();
      }
      System.err.println("txhound: off, because it could not start: " + cause);
    }
  }

  public static void main(String[] args) throws Exception {
    if (isJava8()) {
      System.err.println("txhound: needs Java 11 or newer, and this is Java 8");
      System.exit(1);
    }
    load("dev.txhound.cli.Cli").getMethod("main", String[].class).invoke(null, (Object) args);
  }

  private static boolean isJava8() {
    return System.getProperty("java.specification.version", "").startsWith("1.");
  }

  private static synchronized Class<?> load(String name) throws Exception {
    if (loader == null) {
      File jar = new File(Agent.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      loader = new PrivateClassLoader(jar);
    }
    return loader.loadClass(name);
  }
}
