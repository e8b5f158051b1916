package dev.txhound.watch.finding;

import dev.txhound.analysis.classfile.Classes;
import dev.txhound.analysis.stack.CallChain;
import dev.txhound.log.LogRecord;
import dev.txhound.log.field.FindingFields;
import dev.txhound.support.config.Baseline;
import dev.txhound.support.config.BaselineEntry;
import org.jspecify.annotations.Nullable;

/** The first time that a finding came about by one of its chains. It keeps no stack alive. */
final class Sighting {
  final @Nullable CallChain chain;
  final LogRecord<FindingFields> description;

  private final @Nullable Classes classes;

  final BaselineForms forms;
  private final String key;

  Sighting(Cause cause, LogRecord<FindingFields> description) {
    this.chain = cause.chain();
    this.description = description;
    this.classes = cause.classes();
    this.forms = cause.forms();
    this.key = cause.key();
  }

  /** Keys are quick to compare, and differ for one chain only where findings were folded. */
  boolean hasChainOf(Cause cause) {
    return key.equals(cause.key()) || forms.present().equals(cause.entry());
  }

  @Nullable String adviceFrom(@Nullable Baseline baseline) {
    return baseline == null ? null : baseline.adviceOn(forms.all, this::mayBeGone);
  }

  /** Whether a method in which the other entry differs is no longer there. */
  private boolean mayBeGone(BaselineEntry other) {
    return classes == null
        || other.methods.stream()
            .limit(forms.present().methods.size())
            .anyMatch(method -> !forms.present().methods.contains(method) && !classes.has(method));
  }
}
