package dev.txhound.log;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;

/** Where text for people goes. */
public final class Terminal {
  private Terminal() {}

  /** A container or a CI job that sets no locale gets ASCII, though whoever reads it has UTF-8. */
  public static Charset charset() {
    String console = System.getProperty("sun.stdout.encoding", "");
    Charset given =
        !console.isEmpty() && Charset.isSupported(console)
            ? Charset.forName(console)
            : Charset.defaultCharset();
    return given.equals(US_ASCII) ? UTF_8 : given;
  }
}
