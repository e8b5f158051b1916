package dev.txhound.support.sql;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.instrument.integration.h2.H2Dialect;
import dev.txhound.instrument.integration.mysql.MySqlDialect;
import dev.txhound.instrument.integration.oracle.OracleDialect;
import dev.txhound.instrument.integration.postgres.PostgresDialect;
import dev.txhound.instrument.integration.sqlite.SqliteIntegration;
import dev.txhound.instrument.integration.sqlserver.SqlServerDialect;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;

/**
 * No literal or comment survives, in any mixture of the ways in which a database lets one be
 * written.
 */
class MaskingPropertyTest {
  private static final String SECRET = "4711";

  /** Each with the syntax that its driver is read by. */
  enum Server {
    POSTGRESQL(
        PostgresDialect.SYNTAX,
        standard("", "N", "U&", "date "),
        backslashes("E", "e"),
        dollars("$$", "$tag$"),
        nestedComment()),
    POSTGRESQL_WITH_OLD_STRINGS(
        PostgresDialect.SYNTAX, backslashes("", "E", "N"), dollars("$$"), nestedComment()),
    H2(
        H2Dialect.SYNTAX,
        standard("", "N", "U&", "JSON "),
        dollars("$$"),
        nestedComment(),
        lineComment("//")),
    MYSQL(
        MySqlDialect.SYNTAX,
        backslashes("", "N", "_utf8mb4"),
        List.of(value -> '"' + escaped(value) + '"', value -> "/*! '" + escaped(value) + "' */ a"),
        lineComment("#"),
        flatComment()),
    MYSQL_WITHOUT_BACKSLASHES(
        Syntax.UNKNOWN, standard("", "_utf8mb4"), doubledQuotes(), lineComment("#"), flatComment()),
    SQLITE(SqliteIntegration.SYNTAX, standard(""), doubledQuotes(), flatComment()),
    SQL_SERVER(
        SqlServerDialect.SYNTAX,
        standard("", "N"),
        List.of(value -> "€" + SECRET, value -> "[ " + value.replace("]", "]]") + "]"),
        nestedComment()),
    ORACLE(
        OracleDialect.SYNTAX,
        standard("", "N"),
        List.of(value -> "q'<" + value + ">'", value -> "nq'!" + value + "!'"),
        flatComment());

    @SuppressWarnings("ImmutableEnumChecker")
    final List<UnaryOperator<String>> styles = new ArrayList<>();

    @SuppressWarnings("ImmutableEnumChecker")
    final Syntax syntax;

    @SafeVarargs
    Server(Syntax syntax, List<UnaryOperator<String>>... own) {
      this.syntax = syntax;
      for (List<UnaryOperator<String>> some : own) {
        styles.addAll(some);
      }
      styles.addAll(lineComment("-- "));
      for (String number : List.of("%s", "-.%s", "1.5e+%s", "0x%s", "1_%s", "X'%s'")) {
        styles.add(value -> number.replace("%s", SECRET));
      }
    }
  }

  private static List<UnaryOperator<String>> each(
      String[] prefixes, Function<String, UnaryOperator<String>> style) {
    return Stream.of(prefixes).map(style).collect(toList());
  }

  private static List<UnaryOperator<String>> standard(String... prefixes) {
    return each(prefixes, prefix -> value -> prefix + "'" + value.replace("'", "''") + "'");
  }

  private static List<UnaryOperator<String>> backslashes(String... prefixes) {
    return each(prefixes, prefix -> value -> prefix + "'" + escaped(value) + "'");
  }

  private static String escaped(String value) {
    return value.replace("\\", "\\\\").replace("'", "\\'").replace("\"", "\\\"");
  }

  private static List<UnaryOperator<String>> doubledQuotes() {
    return List.of(value -> '"' + value.replace("\"", "\"\"") + '"');
  }

  private static List<UnaryOperator<String>> dollars(String... tags) {
    return each(tags, tag -> value -> tag + value.replace(tag, "") + tag);
  }

  private static List<UnaryOperator<String>> lineComment(String start) {
    return List.of(value -> start + value.replace("\n", " ") + "\n a");
  }

  private static List<UnaryOperator<String>> flatComment() {
    return List.of(value -> "/* " + value.replace("*/", "* /") + " */ a");
  }

  private static List<UnaryOperator<String>> nestedComment() {
    return List.of(value -> "/* /* " + SECRET + " */ " + value.replace("*", "") + " */ a");
  }

  @Provide
  Arbitrary<List<Tuple.Tuple2<Integer, String>>> values() {
    Arbitrary<String> text =
        Arbitraries.of(
                " s" + SECRET,
                "'",
                "\"",
                "\\",
                "--",
                "/*",
                "*/",
                "$$",
                "\n",
                " ",
                "#",
                "`",
                "[",
                "]",
                ";")
            .list()
            .ofMaxSize(6)
            .map(parts -> String.join("", parts));
    return Combinators.combine(Arbitraries.integers().between(0, 1000), text)
        .as(Tuple::of)
        .list()
        .ofMaxSize(5);
  }

  @Property(seed = "1", tries = 30_000)
  void nothingSurvives(
      @ForAll Server server, @ForAll("values") List<Tuple.Tuple2<Integer, String>> values) {
    String raw =
        values.stream()
            .map(
                value -> server.styles.get(value.get1() % server.styles.size()).apply(value.get2()))
            .collect(joining(", ", "select ", " from t"));

    assertThat(Sql.of(raw, server.syntax).text())
        .as(raw)
        .startsWith("select")
        .doesNotContain(SECRET);
  }

  /** Each place for a value is an underscore. */
  @Provide
  Arbitrary<String> commands() {
    return Arbitraries.of(
        "SET app.key TO _",
        "SET LOCAL a.b = _, _",
        "SET ROLE _",
        "SET SESSION AUTHORIZATION _",
        "SET SCHEMA _",
        "SET PASSWORD FOR _ = _",
        "SET @a = _",
        "SET NAMES _",
        "PRAGMA key = _",
        "PRAGMA main.rekey(_)",
        "ATTACH _ AS _ KEY _",
        "USE _",
        "LISTEN _",
        "NOTIFY _, _",
        "SAVEPOINT _",
        "ROLLBACK TO _",
        "ALTER USER _ IDENTIFIED BY _ REPLACE _",
        "CREATE USER _@_ IDENTIFIED WITH _ BY _",
        "CREATE ROLE _ IN ROLE _",
        "CREATE DATABASE LINK _ CONNECT TO _ IDENTIFIED BY _",
        "CREATE DEFINER = _ VIEW v AS SELECT 1",
        "CREATE SCHEMA _ AUTHORIZATION _",
        "CREATE TABLE t (a int DEFAULT _) WITH (password = _, _)",
        "ALTER TABLE t OWNER TO _",
        "ALTER SESSION SET CURRENT_SCHEMA = _",
        "ALTER SYSTEM SET ENCRYPTION KEY IDENTIFIED BY _",
        "GRANT SELECT ON t TO _",
        "REVOKE _ FROM _",
        "DROP USER IF EXISTS _",
        "SHOW GRANTS FOR _",
        "EXEC sp_password _, _",
        "EXECUTE AS USER = _",
        "SELECT 1 CREATE LOGIN _",
        "UPDATE t SET a = 1 EXEC pay @card = _",
        "SELECT 1 SET LANGUAGE _",
        "_ _");
  }

  @Provide
  Arbitrary<String> bareValues() {
    return Arbitraries.of(
            "s%s",
            "sk_live_%s",
            "Ünal%s",
            "\"s%s\"",
            "\"s%s@example.test\"",
            "`s%s`",
            "[s%s]",
            "s%s.example",
            "£%s",
            "'%s'")
        .map(form -> form.replace("%s", SECRET));
  }

  @Property(seed = "1", tries = 30_000)
  void noValueOfAnotherCommandSurvives(
      @ForAll Syntaxes known,
      @ForAll("commands") String first,
      @ForAll("commands") String second,
      @ForAll("bareValues") String value,
      @ForAll boolean afterQuery) {
    Syntax syntax = known.syntax;
    String raw =
        ((afterQuery ? "SELECT a FROM t; " : "") + first + "; " + second)
            .replaceAll("\\b_\\b", value);
    assertThat(Sql.of(raw, syntax).text()).as(raw).doesNotContain(SECRET);
  }
}
