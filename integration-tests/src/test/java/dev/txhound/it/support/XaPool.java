package dev.txhound.it.support;

import io.agroal.api.AgroalDataSource;
import io.agroal.api.configuration.supplier.AgroalDataSourceConfigurationSupplier;
import io.agroal.narayana.NarayanaTransactionIntegration;
import jakarta.transaction.TransactionManager;
import java.sql.SQLException;
import javax.sql.DataSource;

/** Agroal under Narayana. */
public final class XaPool {
  private XaPool() {}

  public static DataSource of(TransactionManager manager, Class<?> driver, String url)
      throws SQLException {
    var registry =
        new com.arjuna.ats.internal.jta.transaction.arjunacore
            .TransactionSynchronizationRegistryImple();
    return AgroalDataSource.from(
        new AgroalDataSourceConfigurationSupplier()
            .connectionPoolConfiguration(
                pool ->
                    pool.maxSize(3)
                        .transactionIntegration(
                            new NarayanaTransactionIntegration(manager, registry))
                        .connectionFactoryConfiguration(
                            factory -> factory.connectionProviderClass(driver).jdbcUrl(url))));
  }
}
