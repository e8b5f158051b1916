package dev.txhound.watch.track;

import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.support.sql.Sql;
import dev.txhound.support.sql.Syntax;
import org.junit.jupiter.api.Test;

class StatementsTest {
  private final Statements none = new Statements();

  private static Sql read(int table) {
    return Sql.of("SELECT a FROM t" + (char) ('a' + table), Syntax.STANDARD);
  }

  @Test
  void holdsThatBeginAlikeKeepTheirOwnStatements() {
    Statements first = none.with(read(0)).with(read(1));
    Statements second = none.with(read(0)).with(read(2)).with(read(0)).with(Sql.UNSEEN);

    assertThat(first.texts()).containsExactly("SELECT a FROM ta", "SELECT a FROM tb");
    assertThat(second.texts()).containsExactly("SELECT a FROM ta", "SELECT a FROM tc");
    assertThat(none.with(read(0)).with(read(1)).hash)
        .isEqualTo(first.hash)
        .isNotEqualTo(second.hash);
  }

  @Test
  void pastTenOnlyTheLatestTellsHoldsApart() {
    Statements ten = none;
    for (int table = 0; table < 10; table++) {
      ten = ten.with(read(table));
    }
    Statements twelve = ten.with(read(10)).with(read(11));

    assertThat(twelve.texts()).hasSize(11).endsWith("other");
    assertThat(twelve.hash)
        .isEqualTo(ten.with(read(11)).hash)
        .isNotEqualTo(ten.with(read(10)).hash);
  }

  @Test
  void aRefusalInOneHoldHidesNoNamesInTheNext() {
    Sql shown = read(0).withoutNames();

    assertThat(none.with(read(0)).with(read(1)).showing(read(0), shown).texts())
        .containsExactly(shown.text(), "SELECT a FROM tb");
    assertThat(none.with(read(0)).texts()).containsExactly("SELECT a FROM ta");
  }
}
