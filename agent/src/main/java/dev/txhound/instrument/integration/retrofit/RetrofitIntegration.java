package dev.txhound.instrument.integration.retrofit;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Mark;
import dev.txhound.support.library.Role;
import org.jspecify.annotations.NullMarked;

/** Retrofit. */
@NullMarked
public final class RetrofitIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("Retrofit", "com.squareup.retrofit2:retrofit").at("2.9.0", "3.0.0");
  }

  @Override
  public void describe(Library library) {
    library.is(Role.WAITS_FOR_IO);
  }

  @Override
  public void declare(Apis apis) {
    apis.mark(
        Mark.CLIENT, "retrofit2.http.", "GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "HTTP");
    apis.mark(Mark.LAZY, "retrofit2.", "Call");
    apis.client("retrofit2.Call").methods("execute|enqueue");
  }
}
