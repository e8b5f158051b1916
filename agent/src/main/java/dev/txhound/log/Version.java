package dev.txhound.log;

import java.util.Objects;

/** The version of this jar. */
public final class Version {
  private Version() {}

  public static String current() {
    return Objects.toString(Version.class.getPackage().getImplementationVersion(), "unreleased");
  }
}
