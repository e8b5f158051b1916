package dev.txhound.support.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Entries that name each method down to the client's. */
class ChainsTest {
  private static final String RULE = "network-in-transaction ";

  @TempDir Path folder;

  private Baseline baseline(String text) throws Exception {
    return new Baseline(Files.writeString(folder.resolve("known.txt"), text).toString());
  }

  private static BaselineEntry entry(String methods) throws BadOptionException {
    return BaselineEntry.parse(RULE + methods);
  }

  @Test
  void aChainCoversThoseThatAgreeWithItAsFarAsBothGo() throws Exception {
    Baseline known = baseline(RULE + "A.pay => B.charge => C.post\n");
    for (String same :
        List.of(
            "A.pay => B.charge",
            "A.pay => B.charge => C.post",
            "A.pay => B.charge => C.post => D.send")) {
      assertThat(known.covers(entry(same))).as(same).isTrue();
    }
    for (String other :
        List.of(
            "A.pay",
            "A.pay -> B.charge -> C.post",
            "A.pay => B.char",
            "A.pay => B.charge => C.postAll",
            "A.pay => C.post")) {
      assertThat(known.covers(entry(other))).as(other).isFalse();
    }
  }

  @Test
  void anEntryOfThreeMethodsIsNoBeginningOfAChain() throws Exception {
    Baseline known = baseline(RULE + "A.pay\n");
    assertThat(known.covers(entry("A.pay"))).isTrue();
    assertThat(known.covers(entry("A.pay => B.charge"))).isFalse();
    assertThatThrownBy(() -> entry("A.pay => B.charge -> C.post"))
        .hasMessageContaining("write the methods");
  }

  @Test
  void aRenameOrAMoveResemblesAndTwoChangesDoNot() throws Exception {
    BaselineEntry before = entry("a.A.pay => a.I.charge => a.B.charge => x.C.post");
    assertThat(before.changesTo(entry("a.A.settle => a.I.charge"))).isEqualTo(1);
    assertThat(before.changesTo(entry("a.A.pay => a.I.bill => a.B.bill => x.C.post"))).isEqualTo(2);
    assertThat(before.changesTo(entry("b.A.pay => b.I.charge => b.B.charge => x.C.post")))
        .isEqualTo(3);
    assertThat(before.changesTo(entry("a.A.settle => a.I.bill"))).isZero();
    assertThat(before.changesTo(entry("a.Z.ship => a.I.charge"))).isZero();
  }

  @Test
  void aReplacedEntryKeepsItsCommentAndTheFileItsLineEnds() throws Exception {
    baseline("# ours\r\n" + RULE + "A.pay => B.charge  # SHOP-412\r\n" + RULE + "A.old")
        .rewrite(
            Map.of(2, List.of(entry("A.settle => B.charge"))), List.of(entry("A.ship => B.send")));
    assertThat(Files.readString(folder.resolve("known.txt")))
        .isEqualTo(
            "# ours\r\n"
                + RULE
                + "A.settle => B.charge  # SHOP-412\r\n"
                + RULE
                + "A.old\r\n"
                + RULE
                + "A.ship => B.send\r\n");
  }
}
