package dev.txhound.it.support;

import com.alibaba.druid.pool.DruidDataSource;
import com.mchange.v2.c3p0.ComboPooledDataSource;
import com.p6spy.engine.spy.P6DataSource;
import com.zaxxer.hikari.HikariDataSource;
import io.agroal.api.AgroalDataSource;
import io.agroal.api.configuration.supplier.AgroalDataSourceConfigurationSupplier;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import javax.sql.DataSource;
import org.apache.commons.dbcp2.BasicDataSource;

/** Pools, each set to test its connections, since those queries are nobody's transaction. */
public enum Pool {
  HIKARI {
    @Override
    public DataSource open(String url) {
      HikariDataSource pool = new HikariDataSource();
      pool.setJdbcUrl(url);
      pool.setMaximumPoolSize(2);
      pool.setConnectionTestQuery(TEST);
      return pool;
    }
  },
  TOMCAT {
    @Override
    public DataSource open(String url) throws SQLException {
      var pool = new org.apache.tomcat.jdbc.pool.DataSource();
      pool.setDriverClassName(DriverManager.getDriver(url).getClass().getName());
      pool.setUrl(url);
      pool.setInitialSize(1);
      pool.setValidationQuery(TEST);
      pool.setValidationInterval(0);
      pool.setTestOnBorrow(true);
      return pool;
    }
  },
  DBCP2 {
    @Override
    public DataSource open(String url) {
      BasicDataSource pool = new BasicDataSource();
      pool.setUrl(url);
      pool.setValidationQuery(TEST);
      pool.setTestOnReturn(true);
      return pool;
    }
  },
  C3P0 {
    @Override
    public DataSource open(String url) {
      ComboPooledDataSource pool = new ComboPooledDataSource();
      pool.setJdbcUrl(url);
      pool.setPreferredTestQuery(TEST);
      pool.setTestConnectionOnCheckout(true);
      return pool;
    }
  },
  AGROAL {
    @Override
    public DataSource open(String url) throws SQLException {
      return AgroalDataSource.from(
          new AgroalDataSourceConfigurationSupplier()
              .connectionPoolConfiguration(
                  pool ->
                      pool.maxSize(2)
                          .connectionFactoryConfiguration(
                              factory -> factory.jdbcUrl(url).initialSql(TEST))));
    }
  },
  DRUID {
    @Override
    public DataSource open(String url) {
      DruidDataSource pool = new DruidDataSource();
      pool.setUrl(url);
      pool.setValidationQuery(TEST);
      pool.setTestOnBorrow(true);
      return pool;
    }
  },
  P6SPY_OVER_DBCP2 {
    @Override
    public DataSource open(String url) throws SQLException {
      return new P6DataSource(DBCP2.open(url));
    }
  },
  HIKARI_OVER_P6SPY {
    @Override
    public DataSource open(String url) throws SQLException {
      return HIKARI.open(url.replace("jdbc:", "jdbc:p6spy:"));
    }
  },
  /** One that the agent cannot know. */
  HOME_MADE {
    @Override
    public DataSource open(String url) {
      Queue<Connection> idle = new ConcurrentLinkedQueue<>();
      return proxy(
          DataSource.class,
          (self, method, args) ->
              lend(idle.isEmpty() ? DriverManager.getConnection(url) : idle.remove(), idle));
    }

    private Connection lend(Connection real, Queue<Connection> idle) {
      return proxy(
          Connection.class,
          (self, method, args) ->
              method.getName().equals("close") ? idle.add(real) : method.invoke(real, args));
    }
  };

  private static final String TEST = "SELECT 1";

  public abstract DataSource open(String url) throws SQLException;

  public int oldestJava() {
    return this == TOMCAT || this == AGROAL ? 17 : 11;
  }

  public static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(
        Proxy.newProxyInstance(Pool.class.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
