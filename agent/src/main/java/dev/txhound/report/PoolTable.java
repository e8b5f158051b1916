package dev.txhound.report;

import dev.txhound.log.LogRecord;
import dev.txhound.log.field.DryFields;
import dev.txhound.log.field.PoolFields;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The pools of all JVMs. Those of one service, name and size are one. */
final class PoolTable {
  private static final int MAX_POOLS = 300;

  private final Map<List<Object>, PoolSummary> pools = new LinkedHashMap<>();

  void addSpan(LogRecord<PoolFields> span, JvmSummary jvm) {
    poolOf(jvm, span.text(PoolFields.POOL), span.number(PoolFields.SIZE)).addSpan(span, jvm);
  }

  void addDrySpell(LogRecord<DryFields> spell, JvmSummary jvm) {
    poolOf(jvm, spell.text(DryFields.POOL), spell.number(DryFields.SIZE))
        .addDrySpell(new DrySpell(spell, jvm));
  }

  private PoolSummary poolOf(JvmSummary jvm, String name, long size) {
    return Bounded.entry(
        pools,
        MAX_POOLS,
        List.of(jvm.service, name, Math.max(0, size)),
        List.of("", Bounded.OTHER, 0L),
        key -> new PoolSummary((String) key.get(0), (String) key.get(1), (Long) key.get(2)));
  }

  Collection<PoolSummary> all() {
    boolean several = pools.values().stream().map(pool -> pool.service).distinct().count() > 1;
    pools.values().forEach(pool -> pool.amongOtherServices = several);
    return pools.values();
  }
}
