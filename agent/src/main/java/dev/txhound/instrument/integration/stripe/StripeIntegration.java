package dev.txhound.instrument.integration.stripe;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Fit;
import org.jspecify.annotations.NullMarked;

/** Stripe's client. */
@NullMarked
public final class StripeIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("Stripe", "com.stripe:stripe-java").at("20.120.0", "31.1.0");
  }

  @Override
  public void declare(Apis apis) {
    apis.client("com.stripe.(model|service).[\\w.]+")
        .methods("create|retrieve|update|delete|list|capture|confirm|cancel|pay");
  }
}
