package dev.txhound.instrument.integration.scala;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import java.util.List;
import org.jspecify.annotations.NullMarked;

/** Scala. */
@NullMarked
public final class ScalaIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("Scala", "org.scala-lang:scala-library")
        .at("2.12.15", "2.13.8", "3.10.1")
        .before("2.13.8", "CallbackRunnable")
        .since("2.13.8", "Transformation");
  }

  @Override
  public void describe(Library library) {
    library.closures(".+\\$\\$anon.*");
    library.methods("(.+#)\\$anonfun\\$new\\$.*", "$1<init>");
    library.methods("(.+#)\\$anonfun\\$([^$]+)\\$.*", "$1$2");
  }

  @Override
  public void install(Probes probes) {
    String promise = "scala.concurrent.impl.Promise$DefaultPromise";
    probes.work.wakes.signals(HookPoint.in(promise, "tryComplete"));
    probes.work.waits.awaits(HookPoint.in(promise, "result(", "ready("));
    // The second is that of Scala 2.12.
    for (String step : List.of("Promise$Transformation", "CallbackRunnable")) {
      probes.work.wakes.continuesChain(HookPoint.in("scala.concurrent.impl." + step, "run("));
    }
  }
}
