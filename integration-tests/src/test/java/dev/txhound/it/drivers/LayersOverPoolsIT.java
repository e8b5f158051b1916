package dev.txhound.it.drivers;

import static dev.txhound.it.support.Db.sql;
import static dev.txhound.it.support.Run.HOLDING;
import static dev.txhound.it.support.Run.NETWORK;
import static dev.txhound.it.support.Run.SECOND;
import static dev.txhound.it.support.Steps.get;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.zaxxer.hikari.HikariDataSource;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Pool;
import dev.txhound.it.support.Project;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** ShardingSphere and Camunda, which bring pools of their own. */
@Tag("services")
class LayersOverPoolsIT {
  private static final String SHARDS =
      String.join(
          "\n",
          "dataSources:",
          shard(0),
          shard(1),
          "rules:",
          "- !SHARDING",
          "  tables:",
          "    orders:",
          "      actualDataNodes: ds${0..1}.orders",
          "      databaseStrategy: {standard: {shardingColumn: id, shardingAlgorithmName: parity}}",
          "  shardingAlgorithms:",
          "    parity: {type: INLINE, props: {algorithm-expression: 'ds${id % 2}'}}");

  private static final List<Pool> OTHER_POOLS = List.of(Pool.DBCP2, Pool.C3P0);

  @AutoClose private final Remote remote = new Remote();

  private static String shard(int number) {
    return String.format(
        "  ds%d: {dataSourceClassName: com.zaxxer.hikari.HikariDataSource, username: sa,"
            + " jdbcUrl: 'jdbc:h2:mem:ds%<d;MODE=MySQL;DATABASE_TO_UPPER=false'}",
        number);
  }

  /** Each has too many dependencies for the class path that all tests share. */
  private static Jvm with(String coordinates) throws Exception {
    Jvm jvm = Jvm.withAgent();
    try (Project project = new Project(Jvm.withoutAgent().folder)) {
      String needs = Project.dependencies(Project.dependency(coordinates));
      project.write("pom.xml", Project.pom("layer", "3.5.4", "", needs));
      project.shell(
          0,
          "mvn -B -q org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy-dependencies"
              + " -DoutputDirectory=lib");
      return jvm.classPath(
          project.folder.resolve("lib") + "/*" + File.pathSeparator + Jvm.CLASS_PATH);
    }
  }

  @Test
  void theShardsOfOneConnectionAreNoSecondOne() throws Exception {
    String url = remote.http();
    Run run =
        with("org.apache.shardingsphere:shardingsphere-jdbc:"
                + System.getProperty("shardingsphere.version"))
            .run(
                () -> {
                  Path rules = Files.writeString(Path.of("shards.yaml"), SHARDS).toAbsolutePath();
                  String database = "jdbc:shardingsphere:absolutepath:" + rules;
                  try (Connection c = DriverManager.getConnection(database)) {
                    sql(c, "CREATE TABLE orders (id int PRIMARY KEY)");
                    sql(c, "SELECT * FROM orders");
                  }
                  spansShards(DriverManager.getConnection(database), url);
                  get(url);
                  try (HikariDataSource pool = new HikariDataSource()) {
                    pool.setJdbcUrl(database);
                    pool.setMaximumPoolSize(2);
                    for (int i = 0; i < 3; i++) {
                      spansShards(pool.getConnection(), url);
                      get(url);
                    }
                  }
                  for (Pool other : OTHER_POOLS) {
                    DataSource pool = other.open(database);
                    for (int i = 0; i < 3; i++) {
                      spansShards(pool.getConnection(), url);
                      get(url);
                    }
                  }
                  nests(database);
                  // Its threads are no daemons.
                  System.exit(0);
                });
    Map<String, Integer> counts = new HashMap<>();
    for (JsonNode finding : run.findings()) {
      counts.merge(finding.get("rule").asText(), finding.get("count").asInt(), Integer::sum);
    }
    assertThat(counts)
        .as(run.err)
        .isEqualTo(Map.of(NETWORK, 4 + 3 * OTHER_POOLS.size(), SECOND, 1));
    assertThat(run.rows("problems")).isEmpty();
  }

  private static void spansShards(Connection c, String url) throws Exception {
    try (c) {
      c.setAutoCommit(false);
      for (int id : List.of(1, 2, 3, 4)) {
        sql(c, "INSERT INTO orders (id) VALUES (" + id + ")");
      }
      sql(c, "SELECT * FROM orders");
      get(url);
      c.rollback();
    }
  }

  private static void nests(String database) throws Exception {
    try (Connection outer = DriverManager.getConnection(database);
        Connection inner = DriverManager.getConnection(database)) {
      outer.setAutoCommit(false);
      sql(outer, "DELETE FROM orders WHERE id = 1");
      sql(inner, "DELETE FROM orders WHERE id = 2");
      outer.commit();
    }
  }

  @Test
  void camundasPoolIsSeen() throws Exception {
    String url = remote.http();
    Run run =
        with("org.camunda.bpm:camunda-engine:" + System.getProperty("camunda.version"))
            .run(
                () -> {
                  Class<?> type =
                      Class.forName("org.camunda.bpm.engine.ProcessEngineConfiguration");
                  Object settings =
                      type.getMethod("createStandaloneInMemProcessEngineConfiguration")
                          .invoke(null);
                  type.getMethod("setJdbcMaxActiveConnections", int.class).invoke(settings, 7);
                  type.getMethod("buildProcessEngine").invoke(settings);
                  borrows((DataSource) type.getMethod("getDataSource").invoke(settings), url);
                  get(url);
                });
    assertThat(run.verdictsByOpener()).containsExactly(HOLDING + " since borrows");
    assertThat(run.rows("pools")).extracting(pool -> pool.get("size").asInt()).containsExactly(7);
  }

  private static void borrows(DataSource pool, String url) throws Exception {
    try (Connection c = pool.getConnection()) {
      c.setAutoCommit(true);
      get(url);
    }
  }
}
