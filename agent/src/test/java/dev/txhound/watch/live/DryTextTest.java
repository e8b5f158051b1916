package dev.txhound.watch.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.log.LogRecord;
import dev.txhound.log.field.DryFields;
import dev.txhound.log.field.DryHolderFields;
import java.util.List;
import org.junit.jupiter.api.Test;

class DryTextTest {
  private static LogRecord<DryHolderFields> group(long count, String doing) {
    return LogRecord.<DryHolderFields>item()
        .with(DryHolderFields.COUNT, count)
        .with(DryHolderFields.DOING, doing);
  }

  @Test
  void saysWhatTheLargestGroupsDoAndCountsTheRest() {
    List<LogRecord<DryHolderFields>> groups =
        List.of(
            group(4, "io")
                .with(DryHolderFields.TARGET, "pay.example:443")
                .with(DryHolderFields.AT, "Gateway.charge")
                .with(DryHolderFields.SITE, "Orders.pay")
                .with(DryHolderFields.ROUTE, "POST /pay"),
            group(3, "application").with(DryHolderFields.STATE, "its request has ended"),
            group(2, "database").with(DryHolderFields.INFERRED, true),
            group(1, "application"),
            group(1, "io").with(DryHolderFields.TARGET, "a\nb"),
            group(1, "io"),
            group(1, "io"));
    LogRecord<DryFields> spell =
        new LogRecord<>(DryFields.TYPE)
            .with(DryFields.POOL, "shop")
            .with(DryFields.IN_USE, 13)
            .with(DryFields.WAITING, 2)
            .with(DryFields.HOLDERS, groups);
    assertThat(DryText.of(spell).lines())
        .containsExactly(
            "pool shop ran dry, with 13 in use and 2 waiting",
            "  4 connections are in I/O with pay.example:443",
            "    now at      Gateway.charge",
            "    borrowed at Orders.pay",
            "    request     POST /pay",
            "  3 connections are idle (its request has ended)",
            "  2 connections are probably in the database",
            "  1 connection is in the application's code",
            "  1 connection is in I/O with a\\u000ab",
            "  and 2 more, which the report lists");
  }
}
