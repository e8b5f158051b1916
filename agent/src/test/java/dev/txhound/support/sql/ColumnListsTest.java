package dev.txhound.support.sql;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.instrument.integration.h2.H2Dialect;
import dev.txhound.log.FindingText;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnListsTest {
  private static String list(int count, String item) {
    return IntStream.range(0, count).mapToObj(n -> item.replace("#", "" + n)).collect(joining(","));
  }

  private static String masked(String raw) {
    return Sql.of(raw, H2Dialect.SYNTAX).text();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "select a,b,c from t where x in (?,?,?) | select a, ... from t where x in (?,?,?)",
        "select a,b from t | select a,b from t",
        "select f(a,b,c),extract(y from d),c,t.from,\"where\" from t | select f(a,b,c), ... from t",
        "select distinct on (a) a,b,c is distinct from d from t | select distinct on (a) a, ... from t",
        "select a,b,(select c from u where d),e from t | select a, ... from t",
        "select * from (select a,b,c from t) x where y | select * from (select a, ... from t) x where y",
        "insert into t (a,b,c) values (?,?,?) returning a | insert into t (a, ...) values (?, ...) returning a",
        "insert into t (a,b,c) select a,b,c from u | insert into t (a, ...) select a, ... from u",
        "insert into t select a,b,c from u where x in (?,?,?) | insert into t select a, ... from u where x in (?,?,?)",
        "UPDATE t SET a=?,b=?,c=? WHERE id=? | UPDATE t SET a=?, ... WHERE id=?",
        "update t set a=?,b=?,c=?; commit | update t set a=?, ...; commit",
        "select a,b,c,d... | select a, ...",
        ")) select a,b,c) from t | )) select a, ...) from t"
      })
  void onlyTheTailOfAListGoes(String sql, String shortened) {
    assertThat(ColumnLists.shorten(sql, 0)).isEqualTo(shortened);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "select * from orders o1_0 where o1_0.id=4711 | o1_0.column_# | ... from orders o1_0 where o1_0.id=?",
        "update orders set * where id=4711 | column_#=4711 | ... where id=?",
        "insert into orders (*) values (*) on conflict do nothing | column_# | ...) on conflict do nothing"
      })
  void neitherTheLogNorALineLosesTheEndToAList(String sql, String item, String end) {
    String logged = masked(sql.replace("*", list(5000, item)));
    assertThat(logged).endsWith(end).contains("orders").doesNotContain("4711");
    assertThat(FindingText.shortened(logged)).endsWith(end).hasSizeLessThanOrEqualTo(140);
  }

  @Test
  void theLogKeepsAListThatFitsAndALineShortensIt() {
    String sql = "select " + list(80, "a.c#") + " from orders a where a.id=?";
    assertThat(masked(sql)).isEqualTo(sql);
    assertThat(FindingText.shortened(sql))
        .isEqualTo("select " + list(8, "a.c#") + ", ... from orders a where a.id=?");
  }

  @Test
  void aCommandThatBeginsInADroppedTailIsStillMasked() {
    assertThat(masked("select " + list(500, "c#") + " alter user s4711 password s4711; commit"))
        .endsWith(", ...; commit")
        .doesNotContain("4711");
  }
}
