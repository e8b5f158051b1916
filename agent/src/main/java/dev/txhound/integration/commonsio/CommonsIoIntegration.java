package dev.txhound.integration.commonsio;

import dev.txhound.integration.Integration;
import dev.txhound.library.Apis;
import dev.txhound.library.Fit;

/** Apache Commons IO. */
public final class CommonsIoIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("Commons IO", "commons-io:commons-io").at("2.11.0", "2.22.0");
  }

  @Override
  public void declare(Apis apis) {
    apis.files("org.apache.commons.io.FileUtils")
        .methods("(read|write|copy)\\w*|open(In|Out)putStream");
  }
}
