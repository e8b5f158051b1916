package dev.txhound.integration;

import dev.txhound.library.Libraries;
import dev.txhound.stack.MainProgram;
import dev.txhound.stack.Origins;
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
