package dev.txhound.report;

import dev.txhound.log.LogRecord;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The pools of all JVMs. Those of one service, name and size are one. */
final class PoolTable {
  private static final int MAX_POOLS = 300;

  private final Map<List<Object>, PoolSummary> pools = new LinkedHashMap<>();

  void addSpan(LogRecord span, JvmSummary jvm) {
    poolOf(span, jvm).addSpan(span, jvm);
  }

  void addDrySpell(LogRecord spell, JvmSummary jvm) {
    poolOf(spell, jvm).addDrySpell(new DrySpell(spell, jvm));
  }

  private PoolSummary poolOf(LogRecord record, JvmSummary jvm) {
    return Bounded.entry(
        pools,
        MAX_POOLS,
        List.of(jvm.service, record.text("pool"), Math.max(0, record.number("size"))),
        List.of("", Bounded.OTHER, 0L),
        key -> new PoolSummary((String) key.get(0), (String) key.get(1), (Long) key.get(2)));
  }

  Collection<PoolSummary> all() {
    boolean several = pools.values().stream().map(pool -> pool.service).distinct().count() > 1;
    pools.values().forEach(pool -> pool.amongOtherServices = several);
    return pools.values();
  }
}
