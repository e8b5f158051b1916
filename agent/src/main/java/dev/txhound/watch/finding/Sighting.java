package dev.txhound.watch.finding;

import dev.txhound.analysis.classfile.Classes;
import dev.txhound.analysis.stack.CallChain;
import dev.txhound.log.LogRecord;
import dev.txhound.log.field.FindingFields;
import dev.txhound.support.config.Baseline;
import dev.txhound.support.config.BaselineEntry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first time that a finding came about by one of its chains. It keeps no stack alive. */
final class Sighting {
  final @Nullable CallChain chain;
  final LogRecord<FindingFields> description;

  private final @Nullable Classes classes;

  /** Each entry that would cover it, the present form first. */
  private final List<BaselineEntry> entries;

  Sighting(Cause cause, LogRecord<FindingFields> description) {
    this.chain = cause.chain();
    this.description = description;
    this.classes = cause.classes();
    this.entries =
        List.of(cause.entry(), cause.formerChain(), cause.baselineEntry(), cause.formerEntry());
  }

  BaselineEntry entry() {
    return entries.get(0);
  }

  boolean isIn(@Nullable Baseline baseline) {
    return baseline != null && entries.stream().anyMatch(baseline::covers);
  }

  @Nullable String adviceFrom(@Nullable Baseline baseline) {
    return baseline == null ? null : baseline.adviceOn(entries, this::mayBeGone);
  }

  /** Whether a method in which the other entry differs is no longer there. */
  private boolean mayBeGone(BaselineEntry other) {
    return classes == null
        || other.methods.stream()
            .limit(entry().methods.size())
            .anyMatch(method -> !entry().methods.contains(method) && !classes.has(method));
  }
}
