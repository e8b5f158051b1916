package dev.txhound.instrument.integration.guava;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.THIS;
import static dev.txhound.instrument.weave.Operand.argument;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.support.library.Api;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Fit;
import org.jspecify.annotations.NullMarked;

/** Guava's futures. */
@NullMarked
public final class GuavaIntegration implements Integration {

  @Override
  public void fits(Fit fit) {
    fit.range("Guava", "com.google.guava:guava").at("31.1-jre", "33.8.0-jre");
  }

  @Override
  public void declare(Apis apis) {
    apis.add(Api.Kind.WAIT, "com.google.common.util.concurrent.(Futures|Uninterruptibles)")
        .methods("get(Un|Checked)\\w*");
  }

  @Override
  public void install(Probes probes) {
    String future = "com.google.common.util.concurrent.AbstractFuture";
    probes.work.wakes.signals(in(future, "set(", "setException("));
    probes.work.wakes.callsBack(in(future, "addListener("));
    // The one that stands for another is completed without a call of its own methods.
    probes.work.wakes.signals(in(future, "clearListeners("));
    probes.hooks.add(
        in(future, "setFuture(").passing(THIS, argument(0)),
        (thread, outer, inner) -> {
          probes.work.wakes.link(outer, inner);
          return null;
        });
  }
}
