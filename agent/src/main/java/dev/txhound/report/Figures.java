package dev.txhound.report;

import dev.txhound.log.LogRecord;
import dev.txhound.log.field.RepeatsFields;

/** How often a finding occurred, and what it cost. */
public class Figures {
  public long count;
  public long blocked;
  public long ioNanos;
  public long overrunNanos;

  /** Occurrences outside the report's period. */
  long countOutside;

  void add(LogRecord<? extends RepeatsFields> record, boolean inPeriod) {
    if (!inPeriod) {
      countOutside += record.number(RepeatsFields.COUNT);
      return;
    }
    count += record.number(RepeatsFields.COUNT);
    blocked += record.number(RepeatsFields.BLOCKED);
    ioNanos += record.number(RepeatsFields.IO_NANOS);
    overrunNanos += record.number(RepeatsFields.OVERRUN_NANOS);
  }

  void add(Figures more) {
    count += more.count;
    blocked += more.blocked;
    ioNanos += more.ioNanos;
    overrunNanos += more.overrunNanos;
    countOutside += more.countOutside;
  }

  public long lostNanos() {
    return ioNanos + overrunNanos;
  }

  /** A slow lookup gives its count back once its connect is seen. A hung call only adds time. */
  boolean occurred() {
    return count > 0 || (count + countOutside > 0 && lostNanos() > 0);
  }
}
