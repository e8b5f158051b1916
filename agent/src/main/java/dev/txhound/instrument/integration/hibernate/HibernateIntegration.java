package dev.txhound.instrument.integration.hibernate;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.jdbc.call.CallingLineProbe;
import dev.txhound.instrument.probe.test.LazyHandles;
import dev.txhound.support.library.Api;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import java.util.List;
import org.jspecify.annotations.NullMarked;

/** Hibernate ORM. */
@NullMarked
public final class HibernateIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("Hibernate")
        .in("org.hibernate:hibernate-core")
        .at("5.6.9.Final")
        .in("org.hibernate.orm:hibernate-core")
        .at("6.0.0.Final", "6.6.53.Final", "7.0.0.Final", "7.4.17.Final")
        .since("6.0.0.Final", "SessionFactory#", "SessionFactory.")
        .since(
            "7.0.0.Final",
            "SharedSessionContract.inT",
            "SharedSessionContract.fromT",
            "InTransaction(");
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
    CallingLineProbe.begunIn(
        probes.hooks, "org.hibernate.engine.transaction.internal.TransactionImpl", "begin(");
    CallingLineProbe.begunIn(
        probes.hooks, "org.hibernate.internal.AbstractSharedSessionContract", "beginTransaction(");
    for (String type : List.of("SessionFactory", "SharedSessionContract")) {
      CallingLineProbe.begunIn(
          probes.hooks, "org.hibernate." + type, "inTransaction(", "fromTransaction(");
    }
    CallingLineProbe.begunIn(
        probes.hooks,
        "org.hibernate.internal.SessionFactoryImpl",
        "runInTransaction(",
        "callInTransaction(");
    // It may leave the connection of a test's transaction to the first statement.
    LazyHandles.declare(
        probes.hooks,
        "org.hibernate.resource.jdbc.internal.LogicalConnectionManagedImpl",
        "begin(",
        "acquireConnectionIfNeeded(");
  }
}
