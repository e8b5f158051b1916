package dev.txhound.support.sql;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocksTest {
  private static final String WRITE = "UPDATE orders SET status = 1";
  private static final String READ = "SELECT * FROM orders";

  private static Sql sql(String text) {
    return Sql.of(text, Syntax.STANDARD);
  }

  private static boolean blocks(Sql holder, String waiter) {
    return sql(waiter).locks.conflictsWith(holder.locks.taken, holder.locks.takenWhole);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        WRITE,
        "update ONLY shop.\"ORDERS\" o set status = 1",
        "UPDATE LOW_PRIORITY IGNORE orders SET a = 1, items = 2",
        "UPDATE orders SET status = 1 FROM items WHERE 1 = 1",
        "DELETE FROM orders WHERE id IN (SELECT id FROM items)",
        "INSERT INTO orders (id, items) SELECT a, items FROM items",
        "INSERT INTO orders VALUES (1) ON DUPLICATE KEY UPDATE items = 1",
        "REPLACE INTO orders VALUES (1)",
        "MERGE INTO orders USING x ON a = b WHEN MATCHED THEN UPDATE SET a = 1",
        "WITH gone AS (DELETE FROM orders RETURNING id) SELECT * FROM items",
        "SELECT 1; UPDATE orders SET a = 1",
        "SELECT * FROM orders FOR UPDATE",
        "SELECT * FROM orders ORDER BY id, items FOR NO KEY UPDATE",
        "SELECT * FROM customers c, orders o FOR KEY SHARE",
        "SELECT * FROM customers c JOIN orders o ON a = b FOR SHARE",
        "SELECT * FROM orders LOCK IN SHARE MODE",
        "SELECT * FROM orders WITH (UPDLOCK)",
        "LOCK TABLE orders IN EXCLUSIVE MODE"
      })
  void theseStopWritersOfTheirTableOnly(String text) {
    assertThat(blocks(sql(text), WRITE)).isTrue();
    assertThat(blocks(sql(text), READ)).isFalse();
    assertThat(blocks(sql(text), "UPDATE items SET a = 1")).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "LOCK TABLE orders",
        "LOCK orders IN ACCESS EXCLUSIVE MODE",
        "LOCK TABLES customers WRITE, orders WRITE",
        "TRUNCATE customers, orders",
        "ALTER TABLE orders ADD a int, items int",
        "DROP TABLE IF EXISTS orders"
      })
  void theseStopReadersToo(String text) {
    assertThat(blocks(sql(text), READ)).isTrue();
    assertThat(blocks(sql(text), "SELECT * FROM items")).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        READ,
        "SELECT share, mode, replace(a, 'x', 'y') FROM orders",
        "SELECT 'UPDATE orders' FROM orders /* FOR UPDATE */",
        "UPDATE",
        ""
      })
  void theseLockNothing(String text) {
    assertThat(sql(text).locks.taken).isZero();
  }

  @Test
  void upsertsOfTwoTablesHaveNothingInCommon() {
    String upsert = " VALUES (1) ON CONFLICT (id) DO UPDATE SET a = 1";
    assertThat(blocks(sql("INSERT INTO orders" + upsert), "INSERT INTO items" + upsert)).isFalse();
  }

  @Test
  void anAdvisoryLockStopsOnlyItsLike() {
    String lock = "SELECT pg_advisory_xact_lock(1)";
    assertThat(blocks(sql(lock), lock)).isTrue();
    assertThat(blocks(sql(lock), WRITE)).isFalse();
  }

  @Test
  void aBatchHasTheLocksOfAllItsStatements() {
    Sql batch = sql("DELETE FROM items").followedBy(sql(WRITE));
    assertThat(blocks(batch, WRITE)).isTrue();
    assertThat(blocks(batch, "DELETE FROM items")).isTrue();
  }
}
