package dev.txhound.watch.finding;

import dev.txhound.analysis.stack.CallChain;
import dev.txhound.support.config.Baseline;
import dev.txhound.support.config.BaselineEntry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Each entry by which a baseline may know one cause, whichever release printed it. */
final class BaselineForms {
  /** The present form first. */
  final List<BaselineEntry> all;

  private final @Nullable BaselineEntry formerIfOther;

  /** The last two have three methods, by their present names and by their former ones. */
  BaselineForms(@Nullable CallChain chain, BaselineEntry ofMethods, BaselineEntry former) {
    this.all =
        chain == null
            ? List.of(ofMethods, former)
            : List.of(chain.entry, chain.formerEntry, ofMethods, former);
    this.formerIfOther = former.equals(ofMethods) ? null : former;
  }

  BaselineEntry present() {
    return all.get(0);
  }

  boolean isIn(@Nullable Baseline baseline) {
    return baseline != null && all.stream().anyMatch(baseline::covers);
  }

  /** Null where the former names are the present ones. */
  @Nullable String formerIfOther() {
    return formerIfOther == null ? null : formerIfOther.toString();
  }
}
