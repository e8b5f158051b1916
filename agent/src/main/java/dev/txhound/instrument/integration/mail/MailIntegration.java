package dev.txhound.instrument.integration.mail;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Fit;
import java.util.List;
import org.jspecify.annotations.NullMarked;

/** Jakarta Mail, under both of its names. */
@NullMarked
public final class MailIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("Jakarta Mail", "jakarta.mail:jakarta.mail-api")
        .at("1.6.7", "2.0.0", "2.1.5")
        .before("2.0.0", "javax.")
        .since("2.0.0", "jakarta.");
  }

  @Override
  public void declare(Apis apis) {
    for (String api : List.of("jakarta.mail.", "javax.mail.")) {
      apis.client(api + "(Service|Transport|Store)")
          .methods("connect|send|sendMessage")
          .named(api + "Transport", "send");
    }
  }
}
