package dev.txhound.instrument.integration.commonsio;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Fit;
import org.jspecify.annotations.NullMarked;

/** Apache Commons IO. */
@NullMarked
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
