package dev.txhound.instrument.integration.slick;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;

import dev.txhound.analysis.stack.Opener;
import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.Hooks;
import dev.txhound.support.WeakIdentityMap;
import dev.txhound.support.library.Fit;
import org.jspecify.annotations.NullMarked;

/** Slick, whose threads run an action with no frame of the application's on their stacks. */
@NullMarked
public final class SlickIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("Slick", "com.typesafe.slick:slick_2.13")
        .at("3.3.3", "3.4.1", "3.5.0", "3.6.1")
        .before("3.5.0", "$DatabaseDef")
        .since("3.5.0", "$JdbcDatabaseDef", "$BasicDatabaseDef");
  }

  @Override
  public void install(Probes probes) {
    install(probes, "JdbcDatabaseDef", "BasicDatabaseDef");
    // Their names before 3.5.
    install(probes, "DatabaseDef", "DatabaseDef");
  }

  private static void install(Probes probes, String jdbcDatabase, String basicDatabase) {
    WeakIdentityMap<Opener> byContext = new WeakIdentityMap<>();
    Hooks hooks = probes.hooks.findingNoViolation();
    hooks.add(
        in(
            "slick.jdbc.JdbcBackend$" + jdbcDatabase,
            "createDatabaseActionContext(",
            "createStreamingDatabaseActionContext("),
        (thread, database, none) ->
            (context, failure) -> {
              Opener caller = probes.rules.stacks.opener();
              if (context != null && caller.is(Opener.Trait.OWN)) {
                byContext.put(context, caller);
              }
            });
    // Each step begins with this.
    hooks.add(
        in("slick.basic.BasicBackend$" + basicDatabase, "acquireSession(").passing(argument(0)),
        (thread, context, none) -> {
          thread.work().setOrderedBy(byContext.get(context));
          return null;
        });
  }
}
