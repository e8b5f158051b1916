package dev.txhound.instrument.integration.fit.misfit;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;
import static dev.txhound.instrument.weave.Operand.field;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.jdbc.pool.PoolLayout;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Mark;
import dev.txhound.support.library.Role;
import dev.txhound.support.reflect.FieldPath;
import dev.txhound.support.reflect.Getters;

/** Has one mistake of each kind, most of them beside a name that is right. */
public final class MisfitIntegration implements Integration {
  private static final String PACKAGE = "com.zaxxer.hikari.";
  private static final String ENTRY = PACKAGE + "pool.PoolEntry";

  @Override
  public void fits(Fit fit) {
    fit.range("HikariCP", "com.zaxxer:HikariCP").at("4.0.3", "7.1.0").since("5.0.0", "Gone");
    fit.range("MariaDB", "org.mariadb.jdbc:mariadb-java-client").at("3.3.7", "3.4.0");
    fit.reads(ENTRY, "hikariPool.config", "hikariPool.settings", "-getPoolName()", "getPoolName()");
    fit.texts("HikariPool-", "KikariPool-");
  }

  @Override
  public void describe(Library library) {
    library.classes(Role.POOL, PACKAGE + "pool.", PACKAGE + "pond.");
    library.classes(Role.LENDS_CONNECTION, ENTRY + ".recycle", ENTRY + ".lend");
  }

  @Override
  public void declare(Apis apis) {
    apis.client(PACKAGE + "Hikari(DataSource|Client)").methods("getConnection|fetch");
    apis.mark(Mark.CLIENT, PACKAGE, "HikariConfig");
  }

  @Override
  public void install(Probes probes) {
    hook(probes, in(ENTRY, "createProxyConnection(").passing(field("connection")));
    hook(probes, in(ENTRY, "closeConnection(").passing(field("link")));
    hook(probes, in(ENTRY, "setFutureEol(").passing(argument(0, String.class)).ifPresent());
    hook(probes, in(PACKAGE + "util.Credentials", "getUsername("));
    hook(probes, in("org.mariadb.jdbc.Connection", "<init>(").passing(argument(1)));
    PoolLayout layout = new PoolLayout("misfit").size("maxPoolSize|limit").url("address");
    probes.jdbc().pools.describe(PACKAGE + "HikariDataSource", layout);
  }

  private static void hook(Probes probes, HookPoint<?, ?> point) {
    probes.hooks.add(
        point,
        (thread, subject, none) -> {
          new FieldPath("hikariPool.config").read(subject);
          Getters.get(subject, String.valueOf(subject));
          ask(subject, "getAge");
          Class.forName(PACKAGE + "HikariPond");
          return null;
        });
  }

  private static void ask(Object owner, String getter) throws ReflectiveOperationException {
    Getters.get(owner, getter);
  }
}
