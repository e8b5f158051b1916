package dev.txhound.integration.stripe;

import dev.txhound.integration.Integration;
import dev.txhound.library.Apis;
import dev.txhound.library.Fit;

/** Stripe's client. */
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
