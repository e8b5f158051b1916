package dev.txhound.probe.jdbc.pool;

/**
 * Where each pool keeps its figures, as a path from its data source. A step is a field, a {@code
 * getter()}, or {@code field=VALUE}, which counts the items that have it.
 */
enum PoolLayout {
  HIKARI(
      "com.zaxxer.hikari.HikariDataSource",
      "jdbcUrl",
      "maxPoolSize",
      "pool.getActiveConnections()",
      "pool.getThreadsAwaitingConnection()"),
  DBCP2(
      "dbcp2.BasicDataSource",
      "connectionString|url",
      "maxTotal",
      "connectionPool.getNumActive()",
      "connectionPool.getNumWaiters()"),
  TOMCAT(
      "org.apache.tomcat.jdbc.pool.DataSourceProxy",
      "poolProperties.url",
      "poolProperties.maxActive",
      "pool.getActive()",
      "pool.getWaitCount()"),
  C3P0(
      "com.mchange.v2.c3p0.impl.AbstractPoolBackedDataSource",
      "connectionPoolDataSource.nestedDataSource.jdbcUrl",
      "connectionPoolDataSource.maxPoolSize",
      "poolManager.getPool().getNumBusyConnections()",
      "poolManager.getPool().getNumThreadsAwaitingCheckout()"),
  AGROAL(
      "io.agroal.pool.DataSource",
      "configuration.connectionPoolConfiguration().connectionFactoryConfiguration().jdbcUrl()",
      "configuration.connectionPoolConfiguration().maxSize()",
      "connectionPool.allConnections.state=CHECKED_OUT",
      "connectionPool.awaitingCount()"),
  DRUID(
      "com.alibaba.druid.pool.DruidDataSource",
      "jdbcUrl",
      "maxActive",
      "activeCount",
      "notEmptyWaitThreadCount"),
  /** Any other, of which nothing can be read. */
  POOL("", "", "", "", "");

  private final String classSuffix;
  final String url;
  final String size;
  final String inUse;
  final String waiting;

  PoolLayout(String classSuffix, String url, String size, String inUse, String waiting) {
    this.classSuffix = classSuffix;
    this.url = url;
    this.size = size;
    this.inUse = inUse;
    this.waiting = waiting;
  }

  static PoolLayout of(Class<?> source) {
    for (Class<?> type = source; type != null; type = type.getSuperclass()) {
      for (PoolLayout kind : values()) {
        if (kind != POOL && type.getName().endsWith(kind.classSuffix)) {
          return kind;
        }
      }
    }
    return POOL;
  }
}
