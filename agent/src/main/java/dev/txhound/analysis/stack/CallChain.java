package dev.txhound.analysis.stack;

import static java.util.stream.Collectors.toList;

import dev.txhound.log.LogRecord;
import dev.txhound.log.field.CallFields;
import dev.txhound.support.Site;
import dev.txhound.support.config.BaselineEntry;
import dev.txhound.support.config.Rule;
import java.util.List;

/**
 * One way from an opener to a client: its entry in a baseline, and the lines that make the calls.
 */
public final class CallChain {
  public final BaselineEntry entry;

  /** What the first release with chains printed for it, which knew less of containers. */
  public final BaselineEntry formerEntry;

  private final List<String> lines;

  public CallChain(Rule rule, Chain chain) {
    this(rule, chain, chain);
  }

  public CallChain(Rule rule, Chain chain, Chain former) {
    this.entry = BaselineEntry.ofChain(rule.toString(), chain.methods);
    this.formerEntry =
        former == chain ? entry : BaselineEntry.ofChain(rule.toString(), former.methods);
    this.lines = chain.lines.stream().map(Site::toString).collect(toList());
  }

  public LogRecord<CallFields> toItem() {
    return LogRecord.<CallFields>item()
        .with(CallFields.ENTRY, entry.toString())
        .with(CallFields.FORMER_ENTRY, formerEntry.equals(entry) ? null : formerEntry.toString())
        .with(CallFields.LINES, lines);
  }
}
