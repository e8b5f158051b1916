package dev.txhound.analysis.scan;

import dev.txhound.analysis.classfile.Call;
import dev.txhound.analysis.classfile.MethodInfo;
import dev.txhound.analysis.reach.Analysis;
import dev.txhound.analysis.reach.Boundary;
import dev.txhound.analysis.reach.ClientCall;
import dev.txhound.analysis.reach.Hop;
import dev.txhound.analysis.reach.Reach;
import dev.txhound.analysis.reach.Summary;
import dev.txhound.analysis.stack.Chain;
import dev.txhound.support.Site;
import dev.txhound.support.config.Level;
import dev.txhound.support.config.Options;
import dev.txhound.support.library.GeneratedNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The declared transactions of a program, and the I/O inside them. */
final class Transactions {
  /** What all views of a program have shown. */
  static final class Found {
    /** Where each begins, by {@link Site#methodId}. */
    final Map<String, Site> declared = new TreeMap<>();

    /** Those of them that may reach more than was found. */
    final Set<String> unsure = new TreeSet<>();

    /** Those that reach more calls than are followed. */
    final Set<String> cut = new TreeSet<>();

    final Map<String, Prediction> predictions = new TreeMap<>();
  }

  private final Found found;
  private final Analysis analysis;
  private final CallerIndex callers;
  private final GeneratedNames generated;
  private final Options options;

  Transactions(
      Analysis analysis,
      CallerIndex callers,
      GeneratedNames generated,
      Options options,
      Found found) {
    this.found = found;
    this.analysis = analysis;
    this.callers = callers;
    this.generated = generated;
    this.options = options;
  }

  Site siteOf(MethodInfo method, int line) {
    Map.Entry<String, String> written = generated.written(method.owner.name, method.name);
    return new Site(written.getKey(), written.getValue(), method.owner.sourceFile, line);
  }

  /** Any method may be the one that hands a transaction its callback. */
  void follow(MethodInfo method) {
    Summary summary = analysis.summaryOf(method);
    boolean opens = callers.opensTransaction(method);
    if (opens) {
      declare(siteOf(method, method.body().firstLine), summary);
    }
    for (Call call : method.body().calls) {
      if (analysis.isTemplate(call)) {
        declare(siteOf(method, call.line), summary);
      }
    }
    for (Reach reach : summary.reaches) {
      if (reach.client != null && reach.isNow()) {
        predict(reach.hops(), opens, reach.client);
      }
    }
  }

  private void declare(Site opener, Summary summary) {
    found.declared.putIfAbsent(opener.methodId(), opener);
    if (summary.isUnsure) {
      found.unsure.add(opener.methodId());
    }
    if (summary.isCut) {
      found.cut.add(opener.methodId());
    }
  }

  /** The innermost transaction that is open at the call answers for it. */
  private void predict(List<Hop> hops, boolean firstOpens, ClientCall client) {
    int opener = firstOpens ? 0 : -1;
    boolean isTemplate = false;
    boolean isActive = firstOpens;
    for (int i = 0; i < hops.size(); i++) {
      Hop hop = hops.get(i);
      if (hop.entered == Boundary.REFUSES && isActive) {
        return;
      }
      boolean declares =
          hop.entered == Boundary.BEGINS || (hop.entered == Boundary.JOINS && !isActive);
      isActive = declares || (isActive && hop.entered != Boundary.SUSPENDS);
      if (declares || (hop.callsTemplate && !isActive)) {
        opener = i;
        isTemplate = !declares;
        isActive = true;
      }
    }
    if (opener >= 0 && !isWaived(hops, client)) {
      Hop first = hops.get(opener);
      Chain chain = new Chain(siteOf(first.method, first.line));
      for (Hop hop : hops.subList(opener + 1, hops.size())) {
        chain.enter(
            analysis.classes, hop.method.owner.name, hop.method.name, siteOf(hop.method, hop.line));
      }
      Prediction prediction =
          new Prediction(
              siteOf(first.method, isTemplate ? first.line : first.method.body().firstLine),
              chain.endWith(client.ending),
              client);
      found.predictions.merge(prediction.identity, prediction, Prediction::with);
    }
  }

  private boolean isWaived(List<Hop> hops, ClientCall client) {
    List<Site> methods = new ArrayList<>(List.of(Site.parse(client.target + "()")));
    hops.forEach(hop -> methods.add(siteOf(hop.method, hop.line)));
    return options.level(client.rule) == Level.IGNORED
        || methods.stream()
            .anyMatch(
                one ->
                    options.allowed().coversMethod(one.className(), one.method())
                        || analysis.classes.acceptanceOf(one.className(), one.method()) != null);
  }
}
