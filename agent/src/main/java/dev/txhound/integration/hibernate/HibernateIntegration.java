package dev.txhound.integration.hibernate;

import dev.txhound.integration.Integration;
import dev.txhound.integration.Probes;
import dev.txhound.library.Api;
import dev.txhound.library.Apis;
import dev.txhound.library.Fit;
import dev.txhound.library.Library;
import dev.txhound.library.Role;
import dev.txhound.probe.test.LazyHandles;

/** Hibernate ORM. */
public final class HibernateIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("Hibernate")
        .in("org.hibernate:hibernate-core")
        .at("5.6.9.Final")
        .in("org.hibernate.orm:hibernate-core")
        .at("6.0.0.Final", "7.4.17.Final")
        .since("6.0.0.Final", "SessionFactory#");
    fit.texts("HibernateProxy");
  }

  @Override
  public void describe(Library library) {
    library.is(Role.WRAPPER);
    library.proxies("(.+?)\\$HibernateProxy.*", "$1");
  }

  @Override
  public void declare(Apis apis) {
    apis.add(Api.Kind.TEMPLATE, "org.hibernate.SessionFactory")
        .methods("(in|from)(Stateless)?Transaction");
  }

  @Override
  public void install(Probes probes) {
    // It may leave the connection of a test's transaction to the first statement.
    LazyHandles.declare(
        probes.hooks,
        "org.hibernate.resource.jdbc.internal.LogicalConnectionManagedImpl",
        "begin(",
        "acquireConnectionIfNeeded(");
  }
}
