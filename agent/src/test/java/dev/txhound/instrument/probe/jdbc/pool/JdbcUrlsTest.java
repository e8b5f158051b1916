package dev.txhound.instrument.probe.jdbc.pool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.instrument.integration.AllLibraries;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JdbcUrlsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      value = {
        "jdbc:postgresql://DB.example:5432/shop?user=me@corp&password=x db.example:5432",
        "jdbc:p6spy:postgresql://[::1]:5432/shop [::1]:5432",
        "jdbc:mysql:replication://one:3306,two:3306/shop one:3306",
        "jdbc:sqlserver://db;password=x db",
        "jdbc:oracle:thin:@db:1521:shop db:1521",
        "jdbc:h2:tcp://db/shop db",
        "jdbc:h2:mem:shop embedded",
        "jdbc:sqlite:shop.db embedded"
      })
  void theServerAlone(String url, String server) {
    assertThat(JdbcUrls.server(url, AllLibraries.described())).isEqualTo(server);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc:mysql://me:secret@db/shop",
        "jdbc:mysql://me:1234/x@db/shop",
        "jdbc:oracle:thin:me/secret@db:1521:shop",
        "jdbc:mysql://(host=db,password=x)/shop"
      })
  void nothingThatMightBeALogin(String url) {
    assertThat(JdbcUrls.server(url, AllLibraries.described())).isNull();
  }
}
