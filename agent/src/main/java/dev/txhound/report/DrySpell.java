package dev.txhound.report;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.toList;

import dev.txhound.log.LogRecord;
import java.util.List;

/** Who held a pool's connections at one moment when it was dry. */
public final class DrySpell {
  private static final int MAX_HOLDERS = 20;

  public final long timeMillis;
  public final String host;
  public final long inUse;
  public final long waiting;

  /** Those with the most connections. */
  public final List<LogRecord> holders;

  DrySpell(LogRecord record, JvmSummary jvm) {
    timeMillis = record.number("time");
    host = jvm.host;
    inUse = record.number("inUse");
    waiting = record.number("waiting");
    holders =
        record.items("holders").stream()
            .sorted(comparingLong(holder -> -holder.number("count")))
            .limit(MAX_HOLDERS)
            .collect(toList());
  }

  public String sentence() {
    return "At "
        + Words.time(timeMillis)
        + (host.isEmpty() ? "" : " on " + host)
        + ", "
        + Words.plural(waiting, "thread")
        + " waited, and "
        + Words.plural(inUse, "connection")
        + (inUse == 1 ? " was held:" : " were held:");
  }

  /** As in "in I/O with pay.example:443, for up to 790 ms". */
  public static String activity(LogRecord holder) {

    String target = holder.text("target");
    long oldest = holder.number("oldestMillis");
    return Words.doing(holder)
        + (target.isEmpty() ? "" : " with " + target)
        + (oldest > 0 ? ", for up to " + Words.duration(oldest * 1_000_000) : "")
        + (holder.is("inferred") ? " (inferred)" : "");
  }
}
