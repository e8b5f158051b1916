package dev.txhound.integration.mongodb;

import dev.txhound.integration.Integration;
import dev.txhound.library.Apis;
import dev.txhound.library.Fit;
import dev.txhound.library.Library;
import dev.txhound.library.Role;

/** MongoDB's driver. */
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
