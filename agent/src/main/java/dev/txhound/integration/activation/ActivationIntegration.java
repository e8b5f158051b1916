package dev.txhound.integration.activation;

import dev.txhound.integration.Integration;
import dev.txhound.library.Library;
import dev.txhound.library.Role;

/** Jakarta Activation, which mail uses. */
public final class ActivationIntegration implements Integration {
  @Override
  public void describe(Library library) {
    library.classes(Role.KEEPS_OWN_FILES, "jakarta.activation.MailcapCommandMap");
  }
}
