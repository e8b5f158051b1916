package dev.txhound.integration.quarkus;

import dev.txhound.integration.Integration;
import dev.txhound.library.Library;
import dev.txhound.library.Role;

/** Quarkus. */
public final class QuarkusIntegration implements Integration {
  @Override
  public void describe(Library library) {
    library.proxies(
        "(.+?)(?:_Subclass|_ClientProxy|_ScheduledInvoker_|_Observer_|\\$quarkusrestinvoker\\$).*",
        "$1");
    library.methods("(.+)\\$\\$superforward\\d*", "$1");
    library.classes(
        Role.TRANSACTION_INTERCEPTOR,
        "io.quarkus.narayana.jta.runtime.interceptor.TransactionalInterceptor");
    library.classes(
        Role.LENDS_CONNECTION,
        "io.quarkus.narayana.jta.runtime.interceptor.TransactionalInterceptorBase.invokeInOurTx");
  }
}
