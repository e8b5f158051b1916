package dev.txhound.instrument.integration.jdbi;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.support.library.Api;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import org.jspecify.annotations.NullMarked;

/** Jdbi. */
@NullMarked
public final class JdbiIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("Jdbi", "org.jdbi:jdbi3-core").at("3.28.0", "3.55.0");
  }

  @Override
  public void describe(Library library) {
    library.classes(Role.LENDS_CONNECTION, "org.jdbi.v3.core.Jdbi.withHandle");
  }

  @Override
  public void declare(Apis apis) {
    apis.add(Api.Kind.TEMPLATE, "org.jdbi.v3.core.(Jdbi|Handle)").methods("(in|use)Transaction");
  }
}
