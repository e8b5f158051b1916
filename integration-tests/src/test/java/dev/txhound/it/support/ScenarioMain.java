package dev.txhound.it.support;

import java.io.ByteArrayInputStream;
import java.io.ObjectInputStream;
import java.util.Base64;

/** The main class of every forked JVM. */
public final class ScenarioMain {
  /** Most scenarios leave threads behind. One that tests the end of main clears this. */
  public static boolean endsWithExit = true;

  private ScenarioMain() {}

  @SuppressWarnings("BanSerializableRead")
  public static void main(String[] args) throws Exception {
    byte[] bytes = Base64.getDecoder().decode(args[0]);
    Scenario scenario =
        (Scenario) new ObjectInputStream(new ByteArrayInputStream(bytes)).readObject();
    try {
      scenario.run();
    } catch (Exception | Error failure) {
      if (!endsWithExit) {
        throw failure;
      }
      failure.printStackTrace();
      System.exit(70);
    }
    if (endsWithExit) {
      System.exit(0);
    }
  }
}
