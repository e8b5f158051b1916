package com.example.benchmarks;

import static java.util.Objects.requireNonNull;

import com.arjuna.ats.internal.jta.transaction.arjunacore.TransactionSynchronizationRegistryImple;
import io.agroal.api.AgroalDataSource;
import io.agroal.api.configuration.supplier.AgroalDataSourceConfigurationSupplier;
import io.agroal.narayana.NarayanaTransactionIntegration;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.context.Context;
import jakarta.transaction.TransactionManager;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.apache.ibatis.mapping.Environment;
import org.apache.ibatis.session.SqlSession;
import org.apache.ibatis.session.SqlSessionFactory;
import org.apache.ibatis.session.SqlSessionFactoryBuilder;
import org.apache.ibatis.transaction.jdbc.JdbcTransactionFactory;
import org.hibernate.SessionFactory;
import org.hibernate.cfg.Configuration;
import org.jooq.DSLContext;
import org.jooq.SQLDialect;
import org.jooq.impl.DSL;
import org.springframework.data.jpa.repository.support.JpaRepositoryFactory;
import org.springframework.data.repository.CrudRepository;
import org.springframework.jdbc.core.ConnectionCallback;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.orm.jpa.SharedEntityManagerCreator;
import org.springframework.transaction.annotation.AnnotationTransactionAttributeSource;
import org.springframework.transaction.interceptor.TransactionInterceptor;
import org.springframework.transaction.support.TransactionTemplate;

/** Work through the libraries that stand between an application and JDBC. */
final class Frameworks {
  public interface Items extends CrudRepository<Item, Integer> {}

  public interface Mapper {
    @Select("SELECT units FROM stock WHERE item = 0")
    int read();

    @Update("UPDATE stock SET units = #{units} WHERE item = 0")
    int write(int units);
  }

  private Frameworks() {}

  static Callable<Integer> jdbcTemplate(Stock stock) {
    JdbcTemplate jdbc = new JdbcTemplate(stock.pool);
    return () -> requireNonNull(jdbc.queryForObject(Plain.READ, Integer.class, 0));
  }

  /** A transaction in a span that is current through OpenTelemetry's API. */
  static Callable<Integer> traced(Stock stock) {
    Span span =
        Span.wrap(
            SpanContext.create(
                "4bf92f3577b34da6a3ce929d0e0e4736",
                "00f067aa0ba902b7",
                TraceFlags.getSampled(),
                TraceState.getDefault()));
    return span.storeInContext(Context.root()).wrap(Plain.transaction(stock));
  }

  static Callable<Integer> spring(Stock stock) {
    TransactionTemplate transactions =
        new TransactionTemplate(new JdbcTransactionManager(stock.pool));
    JdbcTemplate jdbc = new JdbcTemplate(stock.pool);
    ConnectionCallback<Integer> sale = connection -> Plain.sell(connection, 0);
    return () -> requireNonNull(transactions.execute(status -> jdbc.execute(sale)));
  }

  static Callable<Integer> hibernate(Stock stock) {
    SessionFactory sessions = sessionsOf(stock);
    return () -> sessions.fromTransaction(session -> session.find(Item.class, 0).units--);
  }

  private static SessionFactory sessionsOf(Stock stock) {
    Configuration configuration = new Configuration().addAnnotatedClass(Item.class);
    configuration.getProperties().put("jakarta.persistence.nonJtaDataSource", stock.pool);
    return configuration.buildSessionFactory();
  }

  /** The repository's own method declares the transaction. */
  static Callable<Integer> springData(Stock stock) {
    SessionFactory sessions = sessionsOf(stock);
    TransactionInterceptor transactions = new TransactionInterceptor();
    transactions.setTransactionManager(new JpaTransactionManager(sessions));
    transactions.setTransactionAttributeSource(new AnnotationTransactionAttributeSource());
    JpaRepositoryFactory repositories =
        new JpaRepositoryFactory(SharedEntityManagerCreator.createSharedEntityManager(sessions));
    repositories.addRepositoryProxyPostProcessor((proxy, facts) -> proxy.addAdvice(transactions));
    Items items = repositories.getRepository(Items.class);
    return () -> items.findById(0).orElseThrow().units;
  }

  static Callable<Integer> jooq(Stock stock) {
    DSLContext database = DSL.using(stock.pool, SQLDialect.H2);
    return () ->
        database.transactionResult(
            transaction -> {
              int rows = transaction.dsl().fetch(Plain.READ, 0).size();
              return transaction.dsl().execute(Plain.WRITE, rows, 0);
            });
  }

  static Callable<Integer> myBatis(Stock stock) {
    var configuration =
        new org.apache.ibatis.session.Configuration(
            new Environment("shop", new JdbcTransactionFactory(), stock.pool));
    configuration.addMapper(Mapper.class);
    SqlSessionFactory sessions = new SqlSessionFactoryBuilder().build(configuration);
    return () -> {
      try (SqlSession session = sessions.openSession()) {
        Mapper mapper = session.getMapper(Mapper.class);
        int written = mapper.write(mapper.read() - 1);
        session.commit();
        return written;
      }
    };
  }

  /** Narayana, with Agroal's pool. */
  static Callable<Integer> jta(Stock stock) throws SQLException {
    TransactionManager manager = com.arjuna.ats.jta.TransactionManager.transactionManager();
    AgroalDataSourceConfigurationSupplier configuration =
        new AgroalDataSourceConfigurationSupplier();
    configuration
        .connectionPoolConfiguration()
        .maxSize(stock.connections)
        .transactionIntegration(
            new NarayanaTransactionIntegration(
                manager, new TransactionSynchronizationRegistryImple()))
        .connectionFactoryConfiguration()
        .jdbcUrl(Stock.url());
    AgroalDataSource pool = AgroalDataSource.from(configuration);
    return () -> {
      manager.begin();
      try (Connection connection = pool.getConnection()) {
        return Plain.sell(connection, 0);
      } finally {
        manager.commit();
      }
    };
  }
}
