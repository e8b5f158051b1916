package dev.txhound.it;

import java.util.Map;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionManager;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.annotation.AnnotationTransactionAttributeSource;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.interceptor.MatchAlwaysTransactionAttributeSource;
import org.springframework.transaction.interceptor.TransactionAttributeSource;
import org.springframework.transaction.interceptor.TransactionInterceptor;
import org.springframework.transaction.support.TransactionTemplate;

/** Ways into Spring's transactions that look alike from inside it, and have different openers. */
final class SpringOpeners {
  public static class Orders {
    private final Runnable update;

    Orders(Runnable update) {
      this.update = update;
    }

    @Transactional
    public void annotated() {
      update.run();
    }

    @Transactional(propagation = Propagation.SUPPORTS)
    public void supports(Runnable inside) {
      inside.run();
    }
  }

  private final JdbcTemplate jdbc;
  private final PlatformTransactionManager manager;
  private final TransactionTemplate template;
  private final Consumer<TransactionStatus> sharedCallback;
  private final Orders orders;
  private final Runnable ofALibrary;

  private SpringOpeners(DataSource source) {
    jdbc = new JdbcTemplate(source);
    manager = new DataSourceTransactionManager(source);
    template = new TransactionTemplate(manager);
    sharedCallback = status -> update();
    orders = (Orders) proxy(new Orders(this::update), new AnnotationTransactionAttributeSource());
    ofALibrary =
        (Runnable) proxy((Runnable) this::update, new MatchAlwaysTransactionAttributeSource());
  }

  private Object proxy(Object target, TransactionAttributeSource attributes) {
    ProxyFactory proxy = new ProxyFactory(target);
    proxy.addAdvice(new TransactionInterceptor((TransactionManager) manager, attributes));
    return proxy.getProxy();
  }

  /** Each way three times, taking turns. */
  static void run(DataSource source) {
    SpringOpeners shop = new SpringOpeners(source);
    for (int i = 0; i < 3; i++) {
      shop.orders.annotated();
      shop.firstLine();
      shop.secondLine();
      shop.orders.supports(shop::byHand);
      shop.firstCaller();
      shop.secondCaller();
    }
  }

  /** The same behind a data source that asks a pool for the tenant as it lends. */
  static void runRouted(DataSource source, DataSource tenants) {
    AbstractRoutingDataSource routing =
        new AbstractRoutingDataSource() {
          @Override
          protected Object determineCurrentLookupKey() {
            return new JdbcTemplate(tenants).queryForObject("SELECT 1", Integer.class);
          }
        };
    routing.setTargetDataSources(Map.of(1, source));
    routing.afterPropertiesSet();
    run(routing);
  }

  private void update() {
    jdbc.update("UPDATE orders SET status = 'paid' WHERE id = 0");
  }

  private void firstLine() {
    template.executeWithoutResult(sharedCallback);
  }

  private void secondLine() {
    template.executeWithoutResult(sharedCallback);
  }

  private void byHand() {
    TransactionStatus status = manager.getTransaction(null);
    update();
    manager.commit(status);
  }

  private void firstCaller() {
    ofALibrary.run();
  }

  private void secondCaller() {
    ofALibrary.run();
  }
}
