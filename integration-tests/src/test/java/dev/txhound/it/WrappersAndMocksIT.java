package dev.txhound.it;

import static dev.txhound.it.support.Db.inTransaction;
import static dev.txhound.it.support.Db.update;
import static dev.txhound.it.support.Pool.proxy;
import static dev.txhound.it.support.Run.FILE;
import static dev.txhound.it.support.Steps.agentSaysOpen;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Run;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.Statement;
import java.util.Properties;
import javax.sql.DataSource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.mockito.Mockito;

/** Only a real connection holds anything, and it counts once however it is wrapped. */
class WrappersAndMocksIT {
  @Test
  void mocksHoldNothingAndAreAskedNothing() throws Exception {
    // Spring's plug-in for Mockito needs Java 17.
    String classPath = Jvm.CLASS_PATH.replace("spring-test-", "left-out-");
    Run run =
        Jvm.withAgent("mode=block")
            .classPath(classPath)
            .run(
                () -> {
                  Connection mock = Mockito.mock(Connection.class);
                  Statement statement = Mockito.mock(Statement.class);
                  Mockito.when(mock.createStatement()).thenReturn(statement);
                  inTransaction(mock, () -> assertThat(agentSaysOpen()).isFalse());
                  assertThat(Mockito.mockingDetails(mock).getInvocations()).hasSize(3);
                  assertThat(Mockito.mockingDetails(statement).getInvocations()).hasSize(2);
                  inTransaction(
                      fake(Connection.class), () -> assertThat(agentSaysOpen()).isFalse());
                  inTransaction(() -> assertThat(agentSaysOpen()).isTrue());
                });
    assertThat(run.rows("transactions")).hasSize(1);
  }

  @Test
  @Tag("jdk")
  void aDriverMadeOfProxiesIsStillADriver() throws Exception {
    Run run =
        Jvm.withAgent("mode=block")
            .run(
                () -> {
                  Connection c = fake(Driver.class).connect("jdbc:unheard-of:", new Properties());
                  inTransaction(c, () -> assertThat(agentSaysOpen()).isTrue());
                  assertThat(agentSaysOpen()).isFalse();
                });
    assertThat(run.onlyFinding(FILE).at("/transaction/sql/0").asText())
        .isEqualTo("UPDATE orders SET status = ? WHERE id = ?");
  }

  @Test
  void aWrappingDriverBeneathThePoolCountsOnce() throws Exception {
    Run run =
        Jvm.withAgent("mode=block")
            .run(
                () -> {
                  Driver driver = wrap(Driver.class, new org.postgresql.Driver());
                  try (HikariDataSource pool = new HikariDataSource()) {
                    pool.setDataSource(
                        proxy(
                            DataSource.class,
                            (self, method, args) ->
                                method.getName().equals("getConnection")
                                    ? driver.connect(Db.Kind.POSTGRESQL.url(), new Properties())
                                    : 0));
                    try (Connection c = pool.getConnection()) {
                      c.setAutoCommit(false);
                      assertThat(agentSaysOpen()).isTrue();
                      update(c);
                      c.commit();
                    }
                    assertThat(agentSaysOpen()).isFalse();
                  }
                });
    assertThat(run.rows("transactions"))
        .singleElement()
        .extracting(row -> row.get("count").asInt())
        .isEqualTo(1);
  }

  private static <T> T fake(Class<T> type) {
    return proxy(
        type,
        (self, method, args) -> {
          Class<?> result = method.getReturnType();
          return result.isInterface()
              ? fake(result)
              : result == boolean.class ? Boolean.TRUE : null;
        });
  }

  private static <T> T wrap(Class<T> type, Object real) {
    return proxy(
        type,
        (self, method, args) -> {
          Object result = method.invoke(real, args);
          return result instanceof Connection || result instanceof Statement
              ? wrap(method.getReturnType(), result)
              : result;
        });
  }
}
