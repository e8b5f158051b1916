package dev.txhound.instrument.integration.mongodb;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import org.jspecify.annotations.NullMarked;

/** MongoDB's driver. */
@NullMarked
public final class MongoDbIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("MongoDB's driver", "org.mongodb:mongodb-driver-sync").at("4.6.0", "5.15.0");
  }

  @Override
  public void describe(Library library) {
    library.is(Role.WAITS_FOR_IO);
  }

  @Override
  public void declare(Apis apis) {
    apis.client("com.mongodb.client.MongoCollection")
        .methods(
            "(insert|update|delete|replace)(One|Many)|findOneAnd\\w+|countDocuments|bulkWrite");
  }
}
