package dev.txhound.it;

import static dev.txhound.it.support.Db.sql;
import static dev.txhound.it.support.Steps.LOOPBACK;
import static dev.txhound.it.support.Steps.agentSaysOpen;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Scenario;
import dev.txhound.it.support.Services;
import dev.txhound.it.support.ShortClassPath;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;

/** Plays seeded random JDBC calls, errors and SQL, and holds each verdict against the server's. */
@ShortClassPath(ShortClassPath.MARIADB_AND_MYSQL)
class ServerAgreementIT {
  private static final int SEQUENCES = 60;
  private static final int STEPS = 25;

  private static final List<String> ANYWHERE =
      List.of(
          "setAutoCommit(false)",
          "setAutoCommit(false)",
          "setAutoCommit(true)",
          "commit()",
          "rollback()",
          "setSavepoint()",
          "isValid()",
          "batch()",
          "prepared()",
          "BEGIN",
          "START TRANSACTION",
          "COMMIT",
          "ROLLBACK",
          "COMMIT AND CHAIN",
          "ROLLBACK AND CHAIN",
          "SAVEPOINT s",
          "ROLLBACK TO SAVEPOINT s",
          "SELECT 1",
          "SELECT * FROM %s",
          "UPDATE %s SET id = id",
          "INSERT INTO %s VALUES (1)",
          "SELECT nonsense FROM %s",
          "SELECT * FROM missing",
          "NOT SQL",
          "CREATE TABLE %s (id int)",
          "DROP TABLE IF EXISTS missing");

  private static final List<String> ON_POSTGRES =
      List.of(
          "END",
          "ABORT",
          "SELECT 1; COMMIT",
          "BEGIN; SELECT 1 / 0; COMMIT",
          "SET work_mem = '8MB'");
  private static final List<String> ON_MARIADB =
      List.of(
          "SET autocommit = 0",
          "SET autocommit = 1",
          "SET @a = 1",
          "BEGIN NOT ATOMIC COMMIT; END",
          "CREATE NOT SQL");

  @FunctionalInterface
  private interface Question {
    boolean isOpen(Connection connection) throws Exception;
  }

  @Test
  void postgres() throws Exception {
    verify(
        () -> {
          try (Connection admin = Db.postgres()) {
            play(
                Db.Kind.POSTGRESQL.url(),
                ON_POSTGRES,
                c ->
                    ask(
                        admin,
                        "SELECT state <> 'idle' FROM pg_stat_activity WHERE pid = "
                            + c.unwrap(PGConnection.class).getBackendPID()));
          }
        });
  }

  @ParameterizedTest
  @Tag("services")
  @ValueSource(strings = {"mariadb", "mysql"})
  void mariadb(String driver) throws Exception {
    String url = "jdbc:" + driver + "://" + LOOPBACK + ":" + Services.mariadb() + "/shop?user=root";
    verify(() -> play(url, ON_MARIADB, c -> ask(c, "SELECT @@in_transaction")));
  }

  private static void verify(Scenario scenario) throws Exception {
    assertThat(Jvm.withAgent("mode=block").run(scenario).rows("problems")).isEmpty();
  }

  private static boolean ask(Connection c, String sql) throws SQLException {
    try (Statement statement = c.createStatement();
        ResultSet answer = statement.executeQuery(sql)) {
      answer.next();
      return answer.getBoolean(1);
    }
  }

  /** Each sequence runs twice, since asking MariaDB would itself put the agent right. */
  private static void play(String url, List<String> special, Question server) throws Exception {
    String table = "played_" + ProcessHandle.current().pid();
    try (Connection c = DriverManager.getConnection(url)) {
      sql(c, "CREATE TABLE " + table + " (id int PRIMARY KEY)");
      sql(c, "INSERT INTO " + table + " VALUES (1)");
    }
    List<String> choices = Stream.concat(ANYWHERE.stream(), special.stream()).collect(toList());
    Set<String> answers = new HashSet<>();
    for (int seed = 0; seed < SEQUENCES; seed++) {
      List<String> steps =
          new Random(seed).ints(STEPS, 0, choices.size()).mapToObj(choices::get).collect(toList());
      List<String> expected = answers(url, table, steps, server);
      List<String> actual = answers(url, table, steps, c -> agentSaysOpen());
      for (int i = 0; i < STEPS; i++) {
        assertThat(actual.get(i))
            .as("seed %d, after %s", seed, expected.subList(0, i))
            .isEqualTo(expected.get(i));
      }
      answers.addAll(expected);
    }
    assertThat(answers).contains("NOT SQL: open", "NOT SQL: closed");
  }

  private static List<String> answers(
      String url, String table, List<String> steps, Question question) throws Exception {
    List<String> answers = new ArrayList<>();
    try (Connection c = DriverManager.getConnection(url)) {
      for (String step : steps) {
        try {
          take(c, table, step);
        } catch (SQLException partOfTheGame) {
          // What matters is the state that it leaves.
        }
        answers.add(step + (question.isOpen(c) ? ": open" : ": closed"));
      }
    }
    return answers;
  }

  private static void take(Connection c, String table, String step) throws SQLException {
    switch (step) {
      case "setAutoCommit(false)":
      case "setAutoCommit(true)":
        c.setAutoCommit(step.contains("true"));
        break;
      case "commit()":
        c.commit();
        break;
      case "rollback()":
        c.rollback();
        break;
      case "setSavepoint()":
        c.setSavepoint();
        break;
      case "isValid()":
        assertThat(c.isValid(5)).isTrue();
        break;
      case "batch()":
        try (Statement batch = c.createStatement()) {
          batch.addBatch("UPDATE " + table + " SET id = id");
          batch.addBatch("COMMIT");
          batch.executeBatch();
        }
        break;
      case "prepared()":
        try (PreparedStatement select =
            c.prepareStatement("SELECT * FROM " + table + " WHERE id = ?")) {
          select.setInt(1, 1);
          select.execute();
        }
        break;
      default:
        sql(c, step.replace("%s", table));
    }
  }
}
