package dev.txhound.watch.track;

import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.fixture.FakeConnection;
import dev.txhound.fixture.Rig;
import dev.txhound.instrument.integration.db2.Db2Integration;
import dev.txhound.support.sql.Syntax;
import dev.txhound.support.sql.Syntaxes;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Each script is a row of steps with a bar between them. A step begins with a plus if a transaction
 * is open after it, and with a minus if none is. An exclamation mark makes it fail.
 */
class DialectRulesTest {
  private final Rig rig = new Rig();
  private final FakeConnection connection = rig.connection();

  private void play(Syntaxes known, String script) {
    play(known.syntax, script);
  }

  private void play(Syntax syntax, String script) {
    connection.syntax = syntax;
    for (String step : script.split(" \\| ", -1)) {
      String text = step.substring(1);
      if (text.equals("manual") || text.equals("auto")) {
        connection.setAutoCommit(text.equals("auto"));
      } else if (text.equals("commit()")) {
        connection.commit();
      } else if (text.equals("rollback()")) {
        connection.rollback();
      } else {
        connection.execute(
            text.replace("!", ""), text.startsWith("!") ? Result.FAILED : Result.SUCCEEDED);
      }
      assertThat(connection.transaction() != null).as(step).isEqualTo(step.startsWith("+"));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-begin tran update t set a = 1 commit | +select 1 begin transaction update t set a = 1",
        "+BEGIN DISTRIBUTED TRAN | -DELETE t COMMIT WORK",
        "+BEGIN TRAN | +BEGIN TRAN BEGIN TRAN | +COMMIT COMMIT | -COMMIT TRAN outermost",
        "+BEGIN TRAN BEGIN TRAN | -ROLLBACK | +BEGIN TRAN | -COMMIT",
        "+BEGIN TRAN BEGIN TRAN | -WHILE @@TRANCOUNT > 0 COMMIT",
        "+BEGIN TRAN | +BEGIN TRAN UPDATE t SET a = 1 COMMIT | +!BEGIN TRAN DELETE t COMMIT",
        "+BEGIN TRAN pay | +SAVE TRAN a | +ROLLBACK TRAN a | -ROLLBACK TRANSACTION [pay]",
        "+BEGIN TRAN a SAVE TRAN a | +ROLLBACK TRAN a | -ROLLBACK TRAN SELECT 1",
        "+BEGIN TRAN @name | +ROLLBACK TRAN @step | -ROLLBACK TRAN @name",
        "-manual | +UPDATE t SET a = 1 | +ROLLBACK TRAN setByJdbc | -commit()",
        "-manual | +BEGIN TRAN | +COMMIT | -commit() | +BEGIN TRAN | +commit() | -rollback()",
        "-manual | -SET NOCOUNT ON DECLARE @a int | +SET @a = (SELECT a FROM t)",
        "-manual | +UPDATE t SET a = 1 | -COMMIT TRAN WITH (DELAYED_DURABILITY = ON)",
        "-IF 1 = 1 BEGIN SELECT 1 END | +BEGIN TRAN | +IF 1 = 1 BEGIN SELECT 1; END;",
        "-BEGIN TRAN IF @@ERROR <> 0 ROLLBACK ELSE COMMIT",
        "-BEGIN TRAN IF @@ERROR = 0 COMMIT; ELSE ROLLBACK;",
        "+BEGIN TRAN IF NOT EXISTS (SELECT 1 FROM t) BEGIN ROLLBACK RETURN END UPDATE t SET a = 1",
        "+BEGIN TRAN | -IF (@@TRANCOUNT > 0) ROLLBACK TRAN",
        "+BEGIN TRAN | +IF XACT_STATE() = -1 ROLLBACK | -IF (XACT_STATE()) <> 0 ROLLBACK",
        "+IF @@TRANCOUNT = 0 BEGIN TRAN | +IF @@TRANCOUNT = 0 BEGIN TRAN | -COMMIT",
        "-DECLARE @trancount int = @@TRANCOUNT IF @trancount = 0 BEGIN TRAN ELSE SAVE TRAN a"
            + " DELETE t IF @trancount = 0 COMMIT",
        "-BEGIN TRY BEGIN TRAN DELETE t COMMIT END TRY BEGIN CATCH ROLLBACK; THROW END CATCH",
        "+BEGIN TRY BEGIN TRAN DELETE t END TRY BEGIN CATCH ROLLBACK END CATCH | -COMMIT",
        "-!BEGIN TRY BEGIN TRAN DELETE t END TRY BEGIN CATCH ROLLBACK; THROW END CATCH",
        "+BEGIN TRAN | -!SET NOCOUNT, XACT_ABORT ON DELETE t",
        "+BEGIN TRAN IF @@ERROR <> 0 GOTO undo GOTO done undo: ROLLBACK done: SELECT 1",
        "-BEGIN TRAN GOTO done PRINT 1 done: COMMIT RETURN BEGIN TRAN",
        "-BEGIN TRAN IF 1 = 1 BEGIN SELECT CASE WHEN a = 1 THEN 1 ELSE 2 END FROM t END COMMIT",
        "-BEGIN TRAN DROP TABLE IF EXISTS #t SELECT 'C:\\', [it's], \"it's\" INTO #t COMMIT",
        "+BEGIN TRAN SELECT [commit], @commit, t.[end] FROM t /* /* */ commit */ --it's commit",
        "-CREATE OR ALTER PROC p AS BEGIN TRAN | +BEGIN TRAN | +ALTER PROCEDURE p AS SELECT 1; COMMIT",
        "-SET IMPLICIT_TRANSACTIONS ON | +DELETE t | +SET IMPLICIT_TRANSACTIONS OFF | -COMMIT | -DELETE t"
      })
  void sqlServer(String script) {
    play(Syntaxes.SQL_SERVER, script);
  }

  @Test
  void noBatchIsTooOddToBeRead() {
    String[] words =
        "BEGIN END IF ELSE WHILE TRAN COMMIT ROLLBACK SAVE GOTO TRY CATCH CASE EXISTS a : ; ( ) , @"
            .split(" ", -1);
    connection.syntax = Syntaxes.SQL_SERVER.syntax;
    connection.execute("IF 1 = 1 BEGIN ".repeat(100_000));
    Random random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      connection.execute(
          random.ints(8, 0, words.length).mapToObj(n -> words[n]).collect(Collectors.joining(" ")));
    }
    assertThat(connection.execute("ROLLBACK").transaction()).isNull();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "+DELETE t | +ALTER SESSION SET a = 1 | +ALTER SYSTEM FLUSH SHARED_POOL | -ALTER TABLE t MOVE",
        "-ALTER SESSION SET a = 1 | +SET TRANSACTION READ ONLY | -ANALYZE TABLE t COMPUTE STATISTICS",
        "+DELETE t | -CREATE GLOBAL TEMPORARY TABLE a (b int)",
        "-BEGIN pay(1); COMMIT; END; | +BEGIN COMMIT; pay(1); END; | -BEGIN ROLLBACK; END;",
        "-DECLARE n NUMBER; BEGIN IF n = 1 THEN a; END IF; FOR r IN c LOOP b; END LOOP; COMMIT;"
            + " EXCEPTION WHEN OTHERS THEN ROLLBACK; RAISE; END;",
        "+BEGIN IF a THEN COMMIT; END IF; END; | +BEGIN ROLLBACK TO s; END; | +!BEGIN a; COMMIT; END;",
        "+BEGIN a; EXCEPTION WHEN OTHERS THEN log; COMMIT; END;",
        "+DECLARE PRAGMA AUTONOMOUS_TRANSACTION; BEGIN a; COMMIT; END;",
        "+DECLARE PROCEDURE p IS BEGIN COMMIT; END; BEGIN a; END;",
        "+BEGIN work(1); END; | -BEGIN SELECT serial#, 'C:\\' INTO a, b FROM t; COMMIT; END;"
      })
  void oracle(String script) {
    connection.commitsOnDdl = true;
    play(Syntaxes.ORACLE, "-manual | " + script);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-BEGIN ATOMIC UPDATE t SET a = 1; END | -BEGIN DECLARE n INT; SET n = 1; END",
        "-manual | +BEGIN ATOMIC DELETE FROM t; END | -COMMIT WORK | +VALUES NEXT VALUE FOR s | -ROLLBACK",
        "-manual | +CREATE TABLE a (b int) | +SAVEPOINT s ON ROLLBACK RETAIN CURSORS | +ROLLBACK TO SAVEPOINT s",
        "-manual | +UPDATE t SET a = 'C:\\', \"it's\" = '; COMMIT' | -UPDATE t SET a = 'C:\\'; COMMIT"
      })
  void db2(String script) {
    play(Db2Integration.SYNTAX, script);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "+SAVEPOINT a | +SAVEPOINT b | +RELEASE b | +ROLLBACK TO a | -RELEASE SAVEPOINT \"A\"",
        "+SAVEPOINT a | +SAVEPOINT a | +RELEASE a | -RELEASE a | -DELETE FROM t",
        "+BEGIN | +SAVEPOINT a | +RELEASE a | -END",
        "-manual | +SAVEPOINT a | +RELEASE a | -commit()"
      })
  void sqlite(String script) {
    play(Syntaxes.SQLITE, script);
  }

  @Test
  void mySqlCommitsBeforeABeginAndSomeOtherCommands() {
    connection.commitsOnDdl = true;
    play(
        Syntaxes.MYSQL,
        "+BEGIN | +START TRANSACTION | +CREATE OR REPLACE TEMPORARY TABLE a (b int) | -LOCK TABLES t WRITE");
    assertThat(rig.outcomes()).containsExactly(Outcome.COMMIT, Outcome.COMMIT);
  }
}
