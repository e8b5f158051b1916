package dev.txhound.instrument.integration.jboss;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;
import static dev.txhound.instrument.weave.Operand.field;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import org.jspecify.annotations.NullMarked;

/** JBoss's log manager and thread pools, as in WildFly and Quarkus. */
@NullMarked
public final class JBossIntegration implements Integration {
  private static final String POOL = "org.jboss.threads.EnhancedQueueExecutor";

  @Override
  public void fits(Fit fit) {
    fit.range("JBoss Log Manager", "org.jboss.logmanager:jboss-logmanager")
        .at("2.1.18.Final", "3.2.2.Final");
    fit.range("JBoss Threads", "org.jboss.threads:jboss-threads")
        .at("2.4.0.Final", "3.1.1.Final", "3.2.0.Final", "3.12.0")
        .since("3.2.0.Final", "$Task");
  }

  @Override
  public void describe(Library library) {
    library.classes(Role.LOGGING, "org.jboss.logmanager.");
  }

  @Override
  public void install(Probes probes) {
    probes.work.submits(
        in(POOL, "execute(Ljava/lang/Runnable;)").passing(argument(0)).findingNoViolation(),
        (thread, task, none) -> {
          probes.work.handOff(thread, task, false);
          return null;
        });
    // Since 3.2, it calls its tasks by their own class, and not as a Runnable.
    probes.work.runs(taskRuns());
    probes.requests.callbacks.follow(taskRuns(), probes.libraries);
  }

  private static HookPoint<Object, Void> taskRuns() {
    return in(POOL + "$Task", "run(").passing(field("delegate")).ifPresent();
  }
}
