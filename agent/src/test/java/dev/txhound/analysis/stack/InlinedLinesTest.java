package dev.txhound.analysis.stack;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InlinedLinesTest {
  private static final String CALLS = "KotlinDebug";

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void onlyTheStratumOfCallsCounts(String lineBreak) {
    String map =
        String.join(
            lineBreak,
            "SMAP",
            "Orders.kt",
            "Kotlin",
            "*S Kotlin",
            "*F",
            "+ 1 Orders.kt",
            "shop/Orders",
            "*L",
            "1#1,90:1",
            "1549#2:91",
            "*S KotlinDebug",
            "*F",
            "+ 1 Orders.kt",
            "shop/Orders",
            "*L",
            "74#1:91",
            "80#1:92,2",
            "*S Other",
            "*L",
            "5#1:99",
            "*E");
    assertThat(InlinedLines.parse(map, CALLS)).isEqualTo(Map.of(91, 74, 92, 80, 93, 80));
  }

  @Test
  void aRangeOfLinesIsSpreadEvenly() {
    assertThat(InlinedLines.parse("*S KotlinDebug\n74,2:91,2", CALLS))
        .isEqualTo(Map.of(91, 74, 92, 74, 93, 75, 94, 75));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "74#1:", "74:91,0", "74,0:91", "99999999999:1", "-1:5"})
  void aBrokenRowIsPassedOver(String row) {
    assertThat(InlinedLines.parse("*S KotlinDebug\n" + row + "\n1:2", CALLS))
        .isEqualTo(Map.of(2, 1));
  }

  @Test
  void aHugeRangeEndsWhereLineNumbersDo() {
    assertThat(InlinedLines.parse("*S KotlinDebug\n1,999999:65534,999", CALLS))
        .isEqualTo(Map.of(65534, 1, 65535, 1));
  }
}
