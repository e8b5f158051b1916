package dev.txhound.instrument.weave;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConstantPoolTest {
  interface Throws {
    void commit() throws SQLException;
  }

  interface Gets {
    Connection getConnection();
  }

  interface Implements extends DataSource {}

  /** Its wide constants take two places each, ahead of the name. */
  static final class Calls {
    static final long WIDE = 1L << 40;
    static final double WIDER = 0.5;

    void call(CountDownLatch latch) {
      latch.countDown();
    }
  }

  private static boolean isSought(Class<?> type, String... otherTypes) throws IOException {
    try (InputStream in =
        type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
      ConstantPool pool = new ConstantPool();
      int sought = otherTypes.length == 0 ? ConstantPool.JDBC : pool.seek(List.of(otherTypes));
      return (pool.mentions(in.readAllBytes()) & sought) != 0;
    }
  }

  @ParameterizedTest
  @ValueSource(classes = {Throws.class, Gets.class, Implements.class})
  void findsJdbc(Class<?> type) throws IOException {
    assertThat(isSought(type)).isTrue();
  }

  @Test
  void findsAnotherTypeByItsWholeNameOnly() throws IOException {
    assertThat(isSought(Calls.class, "java/util/concurrent/CountDownLatch")).isTrue();
    assertThat(isSought(Calls.class, "java/util/concurrent/CountDown")).isFalse();
  }
}
