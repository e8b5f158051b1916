package dev.txhound.analysis.reach;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.txhound.analysis.classfile.Call;
import dev.txhound.analysis.classfile.Classes;
import dev.txhound.analysis.classfile.MethodInfo;
import dev.txhound.support.config.MethodList;
import dev.txhound.support.library.Api;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Mark;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Answers, for each method of one program, what I/O it reaches. Each is read once, and again only
 * if it is part of a recursion. One thread uses it at a time.
 */
public final class Analysis {
  public final Classes classes;
  public final Apis apis;
  public final Declarations declarations;
  public final Dispatch dispatch;

  /** Whether a bean's calls of its own methods pass its interceptors. */
  public final boolean interceptsOwnCalls;

  private final Map<MethodInfo, Summary> summaries = new HashMap<>();
  private final Map<MethodInfo, Set<MethodInfo>> callers = new HashMap<>();
  private final MethodList listed;
  private final Set<MethodInfo> started = new HashSet<>();
  private @Nullable List<MethodInfo> listeners;

  /** Takes the methods that count as calls to the network, whatever they do. */
  public Analysis(Classes classes, Apis apis, MethodList listed, boolean interceptsOwnCalls) {
    this.listed = listed;
    this.classes = classes;
    this.apis = apis;
    this.interceptsOwnCalls = interceptsOwnCalls;
    this.declarations = new Declarations(classes, apis);
    this.dispatch = new Dispatch(classes);
  }

  /** It keeps its own stack, since a chain of calls can be deeper than a thread's. */
  public Summary summaryOf(MethodInfo root) {
    Deque<MethodInfo> open = new ArrayDeque<>();
    Set<MethodInfo> outdated = new LinkedHashSet<>();
    if (!summaries.containsKey(root)) {
      open.push(root);
    }
    while (!open.isEmpty() || !outdated.isEmpty()) {
      if (open.isEmpty()) {
        open.push(outdated.iterator().next());
        outdated.remove(open.element());
        started.remove(open.element());
      } else if (summaries.containsKey(open.element()) && started.contains(open.element())) {
        open.pop();
      } else {
        read(open, outdated);
      }
    }
    return requireNonNull(summaries.get(root));
  }

  private void read(Deque<MethodInfo> open, Set<MethodInfo> outdated) {
    MethodInfo method = open.element();
    started.add(method);
    Set<MethodInfo> missing = new LinkedHashSet<>();
    Summary summary =
        new Reading(
                this,
                callee -> {
                  callers.computeIfAbsent(callee, first -> new LinkedHashSet<>()).add(method);
                  if (!started.contains(callee)) {
                    missing.add(callee);
                  }
                  return summaries.getOrDefault(callee, Summary.EMPTY);
                })
            .summarize(method);
    Summary earlier = summaries.get(method);
    if (!missing.isEmpty() && earlier == null) {
      missing.forEach(open::push);
      return;
    }
    boolean addsAnything = summary.addsTo(earlier == null ? Summary.EMPTY : earlier);
    if (addsAnything || earlier == null) {
      summaries.put(method, summary);
    }
    for (MethodInfo caller :
        addsAnything ? callers.getOrDefault(method, Set.of()) : Set.<MethodInfo>of()) {
      if (summaries.containsKey(caller)) {
        outdated.add(caller);
      }
    }
    missing.forEach(open::push);
  }

  /** What a call of this method reaches, on an object that has a proxy and may be any subtype. */
  public List<Reach> reachesOf(String type, String method, String descriptor, boolean isStatic) {
    Call.Dispatch how = isStatic ? Call.Dispatch.STATIC : Call.Dispatch.VIRTUAL;
    return new Reading(this, this::summaryOf)
        .effectsOf(new Call(how, type, method, descriptor, List.of(), 0));
  }

  /** What a method does with the result of its calls of this name, on this line. */
  public Fate fateOf(MethodInfo caller, int line, String callee) {
    return new Reading(this, this::summaryOf).fateOf(caller, line, callee);
  }

  public boolean isTemplate(Call call) {
    Apis.Match match = matchOf(call);
    return match != null && match.api.kind == Api.Kind.TEMPLATE;
  }

  /** What a library says of a call. */
  Apis.@Nullable Match matchOf(Call call) {
    Apis.Match match =
        call.dispatch == Call.Dispatch.NONE
            ? null
            : apis.find(classes.lineage(call.owner), call.name, call.descriptor);
    Call source = call.operand(0).call;
    return match != null && source != null && match.api.isHarmlessOnResultOf(source.name)
        ? null
        : match;
  }

  /** Whether its abstract method is a call of a declarative client. */
  public boolean isRemote(String type, MethodInfo method) {
    Call call = new Call(Call.Dispatch.VIRTUAL, type, method.name, method.descriptor, List.of(), 0);
    return !method.hasBody()
        && (declarations.isRemote(type, method, Mark.CLIENT)
            || (declarations.isRemote(type, method, Mark.CLIENT_OR_SERVER)
                && dispatch.targetsOf(call).isEmpty()));
  }

  /** Null unless the option {@code io} names it. */
  @Nullable String listedTypeOf(Call call) {
    List<String> lineage = listed.isEmpty() ? List.of() : classes.lineage(call.owner);
    for (int i = lineage.size() - 1; i >= 0; i--) {
      if (!call.name.matches("<init>|equals|hashCode|toString")
          && listed.covers(lineage.get(i), call.name)) {
        return lineage.get(i);
      }
    }
    return null;
  }

  List<MethodInfo> listeners() {
    if (listeners == null) {
      listeners =
          classes.application().stream()
              .flatMap(file -> file.methods().stream())
              .filter(method -> !method.annotations.isEmpty() && !method.isGenerated())
              .filter(method -> method.parameterTypes().size() == 1)
              .filter(method -> declarations.isOnMethod(method, Mark.LISTENS))
              .collect(toList());
    }
    return listeners;
  }
}
