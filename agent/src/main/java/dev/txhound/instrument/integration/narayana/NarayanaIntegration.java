package dev.txhound.instrument.integration.narayana;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import org.jspecify.annotations.NullMarked;

/** Narayana. */
@NullMarked
public final class NarayanaIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("Narayana")
        .in("org.jboss.narayana.jta:narayana-jta")
        .at("5.12.6.Final", "7.3.4.Final");
  }

  @Override
  public void describe(Library library) {
    // It logs a commit's decision before the last branch has ended.
    library.is(Role.KEEPS_OWN_FILES);
    library.classes(
        Role.TRANSACTION_INTERCEPTOR,
        "com.arjuna.ats.jta.cdi.transactional.TransactionalInterceptor");
    library.classes(
        Role.LENDS_CONNECTION,
        "com.arjuna.ats.jta.cdi.transactional.TransactionalInterceptorBase.invokeInOurTx");
  }
}
