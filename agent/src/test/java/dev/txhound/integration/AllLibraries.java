package dev.txhound.integration;

import dev.txhound.integration.jdk.JdkIntegration;
import dev.txhound.library.Libraries;
import dev.txhound.stack.MainProgram;
import dev.txhound.stack.Origins;
import java.util.List;

/** What the agent would know in a JVM that has loaded every library. */
public final class AllLibraries {
  private AllLibraries() {}

  public static Libraries described() {
    Libraries libraries = new Libraries(Catalogue.packages());
    new JdkIntegration().describe(libraries.describe(List.of()));
    for (Catalogue.Entry entry : Catalogue.ENTRIES) {
      try {
        entry.create().describe(libraries.describe(entry.packages));
      } catch (ReflectiveOperationException e) {
        throw new LinkageError(entry.name, e);
      }
    }
    return libraries;
  }

  public static Origins origins() {
    Libraries libraries = described();
    return new Origins(
        List.of(), MainProgram.of("com.shop.web.Main --port 80", "lib/*", libraries), libraries);
  }
}
