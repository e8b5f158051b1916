package dev.txhound.instrument.integration.jooq;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.support.library.Api;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import org.jspecify.annotations.NullMarked;

/** jOOQ. */
@NullMarked
public final class JooqIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("jOOQ", "org.jooq:jooq").at("3.14.15", "3.21.10");
  }

  @Override
  public void describe(Library library) {
    library.is(Role.WRAPPER);
    library.classes(Role.LENDS_CONNECTION, "org.jooq.impl.DefaultDSLContext.transactionResult");
  }

  @Override
  public void declare(Apis apis) {
    apis.add(Api.Kind.TEMPLATE, "org.jooq.DSLContext").methods("transaction(Result)?");
  }
}
