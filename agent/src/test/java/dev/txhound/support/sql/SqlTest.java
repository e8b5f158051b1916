package dev.txhound.support.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.instrument.integration.h2.H2Dialect;
import dev.txhound.instrument.integration.postgres.PostgresDialect;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "POSTGRESQL | UPDATE t1  SET a='x''y', b = -1.5e-3 WHERE id=$1 | UPDATE t1 SET a=?, b = -? WHERE id=$?",
        "POSTGRESQL | select \"Total\", E'a\\'b', U&'c', x'ff', $t$ $$ $t$, 0xFF | select \"Total\", ?, ?, ?, ?, ?",
        "POSTGRESQL | select /* a /* b */ c */ a #>> b, date'2020-01-01' -- d | select a #>> b, date?",
        "POSTGRESQL | select a like ? escape '\\' from t | select a like ? escape ? from t",
        "POSTGRESQL | select 'a\\' , secret, 'b' | select ?",
        "POSTGRESQL | select 'never closed | select ?",
        "H2 | select 'C:\\', $$a$$ // b | select ?, ?",
        "UNKNOWN | select \"a\", `b`, q'[it's]', N'c' # d | select ?, `b`, ?, ?",
        "UNKNOWN | select '''it's secret''' | select ?",
        "UNKNOWN | select [a], true, [it's], 'secret' | select [a], ?, ?",
        "UNKNOWN | create user a identified by secret replace other | create user ? identified by ? replace ?",
        "POSTGRESQL | SET app.key TO sk_live_x | SET app.key TO ?",
        "POSTGRESQL | set local search_path = bob, public; set role bob | set local search_path = ?, ?; set role ?",
        "POSTGRESQL | ALTER USER \"bob@example.test\" PASSWORD 'x' | ALTER USER ? PASSWORD ?",
        "POSTGRESQL | GRANT SELECT ON TABLE orders TO bob | GRANT SELECT ON TABLE orders TO ?",
        "POSTGRESQL | create table if not exists s.t (id int, note text) | create table if not exists s.t (id int, note text)",
        "POSTGRESQL | lock table orders in exclusive mode; notify user_bob | lock table orders in exclusive mode; notify ?",
        "POSTGRESQL | explain select a as \"bob@example.test\" from t | explain select a as ? from t",
        "POSTGRESQL | insert into t (a) values (1) on conflict (a) do update set b = excluded.b | insert into t (a) values (?) on conflict (a) do update set b = excluded.b",
        "POSTGRESQL | select größe from bücher | select größe from bücher",
        "STANDARD | select \"A\", t.\"B\" from \"T\" t where c = €4711 | select \"A\", t.\"B\" from \"T\" t where c = ?",
        "STANDARD | select 1 exec dbo.pay secret, @to = secret | select ? exec dbo.pay ?, @to = ?",
        "SQL_SERVER | insert #seen select [a], [it's], 'C:\\', 'secret' from ##all | insert #seen select [a], ?, ?, ? from ##all",
        "SQL_SERVER | begin tran secret save tran secret | begin tran ? save tran ?",
        "STANDARD | {call pay(?)} | {call pay(?)}",
        "STANDARD | begin shop.pay(1); end; | begin shop.pay(?); end;",
        "UNKNOWN | select [a], [b c], _d from [t] join \"u\" on 1 /*+ hint */ /*M! '*/ secret' */ | select [a], ?, _d from [t] join \"u\" on ?",
        "UNKNOWN | select a --it's secret | select a",
        "H2 | select array[a, 1] | select array[a, ?]",
        "UNKNOWN | create user select identified by user | create user ? identified by ?",
        "UNKNOWN | PRAGMA key = x | PRAGMA key = ?",
        "UNKNOWN | select t.\"a\", \"secret\" from \"t\" where trim(\"x\" from \"secret\") | select t.\"a\", ? from \"t\" where trim(? from ?)",
        "UNKNOWN | select /*! '*/ secret' */ a | select",
        "UNKNOWN | select [size 12\"], \"secret\" | select ?",
        "UNKNOWN | insert into t format CSV bob,secret | insert into t ? ? ?,?"
      })
  void masks(Syntaxes known, String raw, String masked) {
    assertThat(Sql.of(raw, known.syntax).text()).isEqualTo(masked);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "/* x */ Begin | [BEGIN]",
        "start transaction read only; select 1; select 2; end | [BEGIN, WORK, COMMIT]",
        "select ';commit' | [WORK]",
        "rollback work to savepoint a | [WORK]",
        "commit and chain | [COMMIT, BEGIN]",
        "rollback and no chain | [ROLLBACK]",
        "begin pay(1); end; | [WORK]",
        "create procedure p() begin select 1; commit; end | [DDL]",
        "create temporary table t (a int) | [WORK]",
        "set @@session.autocommit = 0 | [AUTO_COMMIT_OFF]",
        "SET AUTOCOMMIT TRUE | [AUTO_COMMIT_ON]",
        "xa start 'a'; xa end 'a'; xa prepare 'a'; xa commit 'a' | [BEGIN, COMMIT]",
        "set names utf8; | []"
      })
  void classifies(String raw, String effects) {
    assertThat(Sql.of(raw, Syntax.UNKNOWN).effects()).hasToString(effects);
  }

  @Test
  void aRefusedStatementKeepsOnlyItsKeywords() {
    assertThat(
            Sql.of("select a from t where b = sk_live_x", H2Dialect.SYNTAX).withoutNames().text())
        .isEqualTo("select ? from ? where ? = ?");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "/* a */ (SELECT 1) | true",
        "update t set a = 1; | true",
        "call slow() | false",
        "{call slow()} | false",
        "select 1; select 2 | false",
        "begin not atomic select 1; end | false",
        "execute prepared | false",
        "select 1 exec pay | false"
      })
  void oneQueryIsToldFromWhatMayLeaveWorkHalfDone(String text, boolean isOne) {
    assertThat(Sql.of(text, Syntax.UNKNOWN).isOneQuery()).isEqualTo(isOne);
  }

  @Test
  void theCacheTellsTextsOfOneHashAndSyntaxesApart() {
    assertThat(Sql.of("select Aa", H2Dialect.SYNTAX).text()).isEqualTo("select Aa");
    assertThat(Sql.of("select BB", H2Dialect.SYNTAX).text()).isEqualTo("select BB");
    assertThat(Sql.of("select \"a\"", H2Dialect.SYNTAX).text()).isEqualTo("select \"a\"");
    assertThat(Sql.of("select \"a\"", Syntax.UNKNOWN).text()).isEqualTo("select ?");
  }

  @Test
  void aCommentEndsWithItsLine() {
    assertThat(Sql.of("select a -- it's\n, b", Syntax.UNKNOWN).text()).isEqualTo("select a , b");
    assertThat(Sql.of("select a --it's\r, b", PostgresDialect.SYNTAX).text())
        .isEqualTo("select a , b");
    assertThat(Sql.of("select a --it's\nsecret'", Syntax.UNKNOWN).text()).isEqualTo("select a");
  }

  @Test
  void aHugeTextIsCutButReadToItsEnd() {
    Sql sql =
        Sql.of("insert into t values " + "(1),".repeat(100_000) + "(1); commit", H2Dialect.SYNTAX);
    assertThat(sql.text()).hasSize(Sql.MAX_TEXT_LENGTH + 3).endsWith("...");
    assertThat(sql.effects()).containsExactly(Effect.WORK, Effect.COMMIT);
  }

  @Test
  void aBatchKeepsEachTextOnceAndEveryEffect() {
    Sql batch =
        Sql.of("insert 1", H2Dialect.SYNTAX)
            .followedBy(Sql.of("insert 2", H2Dialect.SYNTAX))
            .followedBy(Sql.of("commit", H2Dialect.SYNTAX));
    assertThat(batch.text()).isEqualTo("insert ?; commit");
    assertThat(batch.effects()).containsExactly(Effect.WORK, Effect.COMMIT);
  }

  @ParameterizedTest
  @CsvSource({
    "commit, true",
    "/* undo */ ROLLBACK TO SAVEPOINT a, true",
    "UPDATE t SET a = 1; COMMIT, true",
    "PREPARE TRANSACTION 'x', true",
    "XA PREPARE 'x', true",
    "SELECT rollback FROM t, false",
    "BEGIN; SELECT 1, false"
  })
  void whatCommitsOrUndoesIsKnown(String text, boolean steers) {
    assertThat(Sql.of(text, PostgresDialect.SYNTAX).steersTransaction()).isEqualTo(steers);
  }

  @Test
  void queriesThatDifferOnlyInTheirValuesAreReadOnce() {
    Sql first = Sql.of("SELECT name FROM items1 WHERE id = 1", Syntax.STANDARD);
    assertThat(Sql.of("SELECT name FROM items1 WHERE id = 'b'", Syntax.STANDARD)).isSameAs(first);
    assertThat(Sql.of("SELECT name FROM items2 WHERE id = 1", Syntax.STANDARD).text())
        .isEqualTo("SELECT name FROM items2 WHERE id = ?");
  }
}
