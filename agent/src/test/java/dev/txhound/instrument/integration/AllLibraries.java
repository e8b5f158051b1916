package dev.txhound.instrument.integration;

import dev.txhound.analysis.stack.MainProgram;
import dev.txhound.analysis.stack.Origins;
import dev.txhound.support.library.Libraries;
import java.util.List;

/** What the agent would know in a JVM that has loaded every library. */
public final class AllLibraries {
  private AllLibraries() {}

  public static Libraries described() {
    return Integrations.describeAll();
  }

  public static Origins origins() {
    Libraries libraries = described();
    return new Origins(
        List.of(), MainProgram.of("com.shop.web.Main --port 80", "lib/*", libraries), libraries);
  }
}
