package dev.txhound.integration.activation;

import dev.txhound.integration.Integration;
import dev.txhound.library.Fit;
import dev.txhound.library.Library;
import dev.txhound.library.Role;

/** Jakarta Activation, which mail uses. */
public final class ActivationIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("Jakarta Activation", "com.sun.activation:jakarta.activation")
        .at("1.2.2", "2.0.1")
        .in("jakarta.activation:jakarta.activation-api")
        .at("2.1.4")
        .since("2.0.1", "jakarta.")
        .before("2.0.1", "javax.");
  }

  @Override
  public void describe(Library library) {
    library.classes(
        Role.KEEPS_OWN_FILES,
        "jakarta.activation.MailcapCommandMap",
        "javax.activation.MailcapCommandMap");
  }
}
