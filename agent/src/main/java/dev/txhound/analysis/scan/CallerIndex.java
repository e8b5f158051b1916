package dev.txhound.analysis.scan;

import static java.util.Objects.requireNonNull;

import dev.txhound.analysis.classfile.Call;
import dev.txhound.analysis.classfile.ClassFile;
import dev.txhound.analysis.classfile.MethodInfo;
import dev.txhound.analysis.classfile.Value;
import dev.txhound.analysis.reach.Analysis;
import dev.txhound.analysis.reach.Boundary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Who calls each method of the application, as far as a transaction's place depends on that. */
final class CallerIndex {
  private final Analysis analysis;
  private final Set<MethodInfo> calledThroughProxy = new HashSet<>();
  private final Map<MethodInfo, List<MethodInfo>> ownCallers = new HashMap<>();

  CallerIndex(Analysis analysis) {
    this.analysis = analysis;
    for (ClassFile file : analysis.classes.application()) {
      for (MethodInfo caller : file.methods()) {
        caller.body().calls.forEach(call -> note(caller, call));
        caller.body().lambdas.forEach(lambda -> note(caller, requireNonNull(lambda.call)));
      }
    }
  }

  private void note(MethodInfo caller, Call call) {
    MethodInfo callee = analysis.dispatch.resolve(call.owner, call.name, call.descriptor);
    if (callee == null || caller.isBridge()) {
      return;
    }
    if (call.operand(0).source == Value.Source.SELF
        && call.dispatch != Call.Dispatch.STATIC
        && !analysis.interceptsOwnCalls) {
      ownCallers.computeIfAbsent(callee, first -> new ArrayList<>()).add(caller);
    } else {
      calledThroughProxy.add(callee);
    }
  }

  private boolean isCalledByOthers(MethodInfo method) {
    return analysis.declarations.withOverridden(method).stream()
        .anyMatch(calledThroughProxy::contains);
  }

  /** Whether a transaction may begin at this method, by what it declares. */
  boolean opensTransaction(MethodInfo method) {
    Boundary declared =
        method.isGenerated() ? Boundary.NONE : analysis.declarations.boundaryOf(method);
    if (declared == Boundary.NEEDS) {
      // Its callers answer for it, if there are any.
      return !isCalledByOthers(method) && !ownCallers.containsKey(method);
    }
    return declared.mayBegin() && !isOnlyCalledPastItsProxy(method);
  }

  /** Its annotation then has no effect. Other public methods may have callers anywhere. */
  private boolean isOnlyCalledPastItsProxy(MethodInfo method) {
    List<MethodInfo> callers = ownCallers.getOrDefault(method, List.of());
    return !callers.isEmpty()
        && !isCalledByOthers(method)
        && !analysis.declarations.mayBeEntryPoint(method)
        && analysis.declarations.withOverridden(method).size() == 1
        && callers.stream()
            .noneMatch(caller -> analysis.declarations.boundaryOf(caller).mayBegin());
  }

  /** Whether a library may be what calls it, so that a scan sees no way there. */
  boolean mayBeCallback(MethodInfo method) {
    return method.isVirtual()
        && !isCalledByOthers(method)
        && !ownCallers.containsKey(method)
        && (analysis.declarations.mayBeEntryPoint(method)
            || analysis.classes.lineage(method.owner.name).stream()
                .anyMatch(
                    type ->
                        !analysis.classes.isApplication(type) && !type.equals("java.lang.Object")));
  }
}
