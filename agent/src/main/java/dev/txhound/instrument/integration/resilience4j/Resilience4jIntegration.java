package dev.txhound.instrument.integration.resilience4j;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.support.library.Api;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Fit;
import org.jspecify.annotations.NullMarked;

/** Resilience4j. */
@NullMarked
public final class Resilience4jIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range(
            "Resilience4j",
            "io.github.resilience4j:resilience4j-bulkhead,resilience4j-circuitbreaker,resilience4j-ratelimiter,resilience4j-retry")
        .at("1.7.1", "2.4.0");
  }

  @Override
  public void declare(Apis apis) {
    apis.add(
            Api.Kind.RUNS_CALLBACKS,
            "io.github.resilience4j.\\w+\\.(CircuitBreaker|Retry|RateLimiter|Bulkhead)")
        .methods("execute(Checked)?(Supplier|Callable|Runnable)");
  }
}
