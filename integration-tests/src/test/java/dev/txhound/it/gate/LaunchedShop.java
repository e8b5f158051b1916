package dev.txhound.it.gate;

import org.example.server.Launcher;

/** An application that leaves its transactions and its I/O to its server. */
public final class LaunchedShop {
  private LaunchedShop() {}

  public static void pay() throws Exception {
    Launcher.inTransaction(() -> Launcher.archive().strip());
  }

  public static void refund() throws Exception {
    Launcher.inTransaction(() -> Launcher.archive().strip());
  }

  public static void ship() throws Exception {
    Launcher.inTransaction(() -> "nothing");
    Launcher.archive();
  }
}
