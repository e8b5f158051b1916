package dev.txhound.boot;

import dev.txhound.config.BadOptionException;
import dev.txhound.config.Mode;
import dev.txhound.config.Options;
import dev.txhound.integration.Integrations;
import dev.txhound.log.FindingText;
import dev.txhound.stack.MainProgram;
import java.io.IOException;
import java.lang.instrument.Instrumentation;

/** Starts the agent before {@code main}. */
public final class Startup {
  private static final int BAD_OPTION_EXIT_CODE = 2;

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
    if (Installation.running() == null) {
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
