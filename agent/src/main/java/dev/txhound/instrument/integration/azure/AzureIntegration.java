package dev.txhound.instrument.integration.azure;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import org.jspecify.annotations.NullMarked;

/** The Azure SDK. */
@NullMarked
public final class AzureIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("Azure Blob Storage", "com.azure:azure-storage-blob").at("12.16.0", "12.37.2");
    fit.range("Azure Cosmos DB", "com.azure:azure-cosmos").at("4.28.0", "4.81.0");
    fit.range("Azure Key Vault", "com.azure:azure-security-keyvault-secrets").at("4.4.2", "4.11.1");
    fit.range("Azure Service Bus", "com.azure:azure-messaging-servicebus").at("7.8.0", "7.17.20");
  }

  @Override
  public void describe(Library library) {
    library.is(Role.WAITS_FOR_IO);
  }

  @Override
  public void declare(Apis apis) {
    apis.client("com.azure.[\\w.]+Client")
        .methods("(send|upload|download|delete|receive)\\w*|exists|get(Properties|Secret)");
    apis.client("com.azure.cosmos.Cosmos(Async)?Container")
        .methods("(create|read|upsert|replace|patch|delete)Item");
  }
}
