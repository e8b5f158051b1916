package dev.txhound.instrument.integration.bytebuddy;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import org.jspecify.annotations.NullMarked;

/** Byte Buddy. */
@NullMarked
public final class ByteBuddyIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("Byte Buddy", "net.bytebuddy:byte-buddy,byte-buddy-agent").at("1.12.10", "1.18.17");
  }

  @Override
  public void describe(Library library) {
    // It starts a process to attach itself, wherever the first mock is made.
    library.classes(Role.TOOL, "net.bytebuddy.agent.");
    library.proxies("(.+?)\\$ByteBuddy\\$.*", "$1");
  }
}
