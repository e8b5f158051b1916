package dev.txhound.instrument.boot;

import dev.txhound.analysis.stack.MainProgram;
import dev.txhound.instrument.integration.Integrations;
import dev.txhound.instrument.weave.JdkAccess;
import dev.txhound.log.FindingText;
import dev.txhound.support.config.BadOptionException;
import dev.txhound.support.config.Mode;
import dev.txhound.support.config.Options;
import java.io.IOException;
import java.lang.instrument.Instrumentation;

/** Starts the agent before {@code main}. */
public final class Startup {
  private static final int BAD_OPTION_EXIT_CODE = 2;
  private static final int FIRST_WITH_AOT_PROFILES = 25;

  /** The options of the flag that counts, beneath those of any later attach. */
  static volatile String flag = "";

  private Startup() {}

  public static void start(String given, Instrumentation instrumentation)
      throws IOException, ReflectiveOperationException {
    Integrations integrations = new Integrations();
    MainProgram main = mainProgram(integrations);
    if (main.isTool()) {
      return;
    }
    Options options;
    try {
      options = Options.read(given, System.getProperties(), System.getenv(), Startup::say);
    } catch (BadOptionException e) {
      say(String.valueOf(e.getMessage()));
      System.exit(BAD_OPTION_EXIT_CODE);
      return;
    }
    if (options.mode() != Mode.OFF && isRecordingAotCache(instrumentation)) {
      say("off, because this JVM records an AOT cache, and would crash on writing a changed class");
    } else if (Installation.running() == null) {
      flag = given;
      if (options.mode() != Mode.OFF) {
        new Installation(
                options, integrations, main, Thread.currentThread(), instrumentation, false)
            .start();
      }
    } else if (options.mode() != Mode.OFF) {
      say("already running in this JVM; the options of the first -javaagent flag hold");
    }
  }

  private static boolean isRecordingAotCache(Instrumentation instrumentation) {
    if (Runtime.version().feature() < FIRST_WITH_AOT_PROFILES) {
      return false;
    }
    JdkAccess.open(instrumentation, Object.class.getModule(), "jdk.internal.misc");
    try {
      return (Boolean)
          Class.forName("jdk.internal.misc.CDS").getMethod("isDumpingStaticArchive").invoke(null);
    } catch (ReflectiveOperationException ofLaterJdk) {
      return false;
    }
  }

  static MainProgram mainProgram(Integrations integrations) {
    return MainProgram.of(
        System.getProperty("sun.java.command", ""),
        System.getProperty("java.class.path", ""),
        integrations.libraries);
  }

  /** Before {@code main}, System.err is still the JVM's own. */
  private static void say(String message) {
    System.err.println("txhound: " + FindingText.printable(message));
  }
}
