package dev.txhound.analysis.scan;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;

import dev.txhound.analysis.reach.ClientCall;
import dev.txhound.analysis.stack.CallChain;
import dev.txhound.analysis.stack.Chain;
import dev.txhound.log.LogRecord;
import dev.txhound.log.field.FindingFields;
import dev.txhound.support.Site;
import dev.txhound.support.config.Baseline;
import dev.txhound.support.config.BaselineEntry;
import dev.txhound.support.config.Operation;
import dev.txhound.support.config.Options;
import dev.txhound.support.config.Rule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A violation that the class files show, with each of its chains. */
final class Prediction {
  final String identity;
  private final Rule rule;
  private final String target;
  private final Site opener;
  private final @Nullable Site via;
  private final Site site;
  private final List<Site> lines;
  private final Map<BaselineEntry, CallChain> chains = new LinkedHashMap<>();

  Prediction(Site opener, Chain chain, ClientCall client) {
    this.rule = client.rule;
    int dot = client.target.lastIndexOf('.');
    this.target = client.target.substring(0, dot) + "#" + client.target.substring(dot + 1);
    this.opener = opener;
    this.lines = chain.lines;
    this.via = lines.size() > 1 ? lines.get(1) : null;
    this.site = lines.get(lines.size() - 1);
    this.identity = String.join(" ", "predicted", threeMethods().toString(), target);
    CallChain first = new CallChain(rule, chain);
    chains.put(first.entry, first);
  }

  private BaselineEntry threeMethods() {
    return BaselineEntry.of(rule.toString(), opener, via, site);
  }

  /** Takes the chains of another with the same identity. */
  Prediction with(Prediction other) {
    other.chains.forEach(chains::putIfAbsent);
    return this;
  }

  LogRecord<FindingFields> toRecord(int id, Options options) {
    Baseline baseline = options.baseline();
    boolean isKnown =
        baseline != null
            && (baseline.covers(threeMethods())
                || chains.keySet().stream().allMatch(baseline::covers));
    List<String> stack = lines.stream().map(Site::toString).collect(toCollection(ArrayList::new));
    Collections.reverse(stack);
    return new LogRecord<>(FindingFields.TYPE)
        .with(FindingFields.IDENTITY, identity)
        .with(FindingFields.RULE, rule.toString())
        .with(FindingFields.LEVEL, options.level(rule).toString())
        .with(FindingFields.KNOWN, isKnown ? true : null)
        .with(FindingFields.PREDICTED, true)
        .with(FindingFields.OPERATION, Operation.INVOKE.verb)
        .with(FindingFields.TARGET, target)
        .with(FindingFields.SITE, site.toString())
        .with(FindingFields.VIA, Objects.toString(via, null))
        .with(FindingFields.TRANSACTION_SITE, opener.toString())
        .with(FindingFields.STACK, stack)
        .with(
            FindingFields.CALLS, chains.values().stream().map(CallChain::toItem).collect(toList()))
        .with(FindingFields.ID, id)
        .with(FindingFields.COUNT, 0L);
  }
}
