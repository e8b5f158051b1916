package dev.txhound.integration.jboss;

import static dev.txhound.weave.HookPoint.in;
import static dev.txhound.weave.Operand.field;

import dev.txhound.integration.Integration;
import dev.txhound.integration.Probes;
import dev.txhound.library.Library;
import dev.txhound.library.Role;

/** JBoss's log manager and thread pools, as in WildFly and Quarkus. */
public final class JBossIntegration implements Integration {
  @Override
  public void describe(Library library) {
    library.classes(Role.LOGGING, "org.jboss.logmanager.");
  }

  @Override
  public void install(Probes probes) {
    // It calls its tasks by their own class, and not as a Runnable.
    probes.work.runs(
        in("org.jboss.threads.EnhancedQueueExecutor$Task", "run(")
            .passing(field("delegate"))
            .ifPresent());
  }
}
