package dev.txhound.integration.micronaut;

import dev.txhound.integration.Integration;
import dev.txhound.library.Library;
import dev.txhound.library.Role;

/** Micronaut. */
public final class MicronautIntegration implements Integration {
  @Override
  public void describe(Library library) {
    library.proxies("(.*\\.|)\\$([^.]+?)\\$?Definition(?:\\$.*)?", "$1$2");
    library.methods("(.+#)\\$\\$access\\$\\$(.+)", "$1$2");
    library.classes(
        Role.TRANSACTION_INTERCEPTOR,
        "io.micronaut.transaction.interceptor.TransactionalInterceptor");
    library.classes(
        Role.LENDS_CONNECTION,
        "io.micronaut.transaction.interceptor.TransactionalInterceptor.intercept");
  }
}
