package dev.txhound.it;

import static dev.txhound.it.support.Steps.get;

import java.io.IOException;
import javax.sql.DataSource;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy;
import org.springframework.transaction.TransactionManager;
import org.springframework.transaction.annotation.AnnotationTransactionAttributeSource;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.interceptor.TransactionInterceptor;
import org.springframework.transaction.support.TransactionTemplate;

/** The application of {@link SpringIT}. */
final class SpringShop {
  public interface Checkout {
    void pay() throws IOException;

    void payInTwoPhases() throws IOException;
  }

  public static class Orders implements Checkout {
    private final JdbcTemplate jdbc;
    private final TransactionTemplate transactions;
    private final String gateway;

    Orders(JdbcTemplate jdbc, TransactionTemplate transactions, String gateway) {
      this.jdbc = jdbc;
      this.transactions = transactions;
      this.gateway = gateway;
    }

    @Override
    @Transactional
    public void pay() throws IOException {
      charge();
      jdbc.update("UPDATE orders SET status = 'paid' WHERE id = 0");
      sendReceipt();
    }

    @Override
    public void payInTwoPhases() throws IOException {
      setStatus("pending_payment");
      charge();
      setStatus("paid");
    }

    private void setStatus(String status) {
      transactions.executeWithoutResult(
          transaction -> jdbc.update("UPDATE orders SET status = ? WHERE id = 0", status));
    }

    private void charge() throws IOException {
      get(gateway);
    }

    private void sendReceipt() throws IOException {
      get(gateway);
    }
  }

  private SpringShop() {}

  static DataSource lazy(DataSource pool) {
    return new LazyConnectionDataSourceProxy(pool);
  }

  static Checkout start(DataSource source, String gateway, boolean classProxy) {
    DataSourceTransactionManager manager = new DataSourceTransactionManager(source);
    ProxyFactory proxy =
        new ProxyFactory(
            new Orders(new JdbcTemplate(source), new TransactionTemplate(manager), gateway));
    proxy.setProxyTargetClass(classProxy);
    // Stands for an aspect of the application, which is nearer than the annotated method.
    proxy.addAdvice((org.aopalliance.intercept.MethodInterceptor) call -> call.proceed());
    proxy.addAdvice(
        new TransactionInterceptor(
            (TransactionManager) manager, new AnnotationTransactionAttributeSource()));
    return (Checkout) proxy.getProxy();
  }
}
