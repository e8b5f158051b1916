package dev.txhound.instrument.integration.activation;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import org.jspecify.annotations.NullMarked;

/** Jakarta Activation, which mail uses. */
@NullMarked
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
