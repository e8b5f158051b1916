package dev.txhound.analysis.reach;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.txhound.analysis.classfile.Call;
import dev.txhound.analysis.classfile.ClassFile;
import dev.txhound.analysis.classfile.Classes;
import dev.txhound.analysis.classfile.MethodInfo;
import dev.txhound.analysis.classfile.Value;
import dev.txhound.analysis.stack.Chain;
import dev.txhound.support.config.Rule;
import dev.txhound.support.library.Api;
import dev.txhound.support.library.Apis;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One pass over one method. What a call does at once goes into the summary. What it puts off, in a
 * lambda, a future or a lazy request, stays with that object until something runs or awaits it.
 */
final class Reading {
  /** Past this many implementations, a call counts only if most of them reach a client. */
  private static final int FEW_IMPLEMENTATIONS = 4;

  private static final int MAX_HELD = 256;

  /** The result whose {@link Fate} is sought is followed as a parameter of this number would be. */
  private static final int WATCHED = Integer.MAX_VALUE;

  private static final Pattern CALLBACK =
      Pattern.compile("run|call|get|apply|accept|invoke|doIn\\w+");
  private static final Pattern PLAIN_DATA =
      Pattern.compile("\\w+(\\[])*|java\\.lang\\.(String|Long|Integer|Boolean|Class)");

  private final Analysis analysis;
  private final Classes classes;
  private final Function<MethodInfo, Summary> summaries;
  private final Map<Value, List<Reach>> held = new HashMap<>();
  private final Summary summary = new Summary();
  private Predicate<Call> isWatched = call -> false;

  Reading(Analysis analysis, Function<MethodInfo, Summary> summaries) {
    this.analysis = analysis;
    this.classes = analysis.classes;
    this.summaries = summaries;
  }

  Summary summarize(MethodInfo method) {
    for (Call call : method.body().calls) {
      run(call).forEach(reach -> summary.add(from(method, reach)));
    }
    for (Value returned : method.body().returned) {
      heldBy(returned).forEach(reach -> summary.add(from(method, reach)));
    }
    return summary;
  }

  private static Reach from(MethodInfo method, Reach reach) {
    Reach whole = reach.copy();
    whole.path =
        reach.isKept()
            ? null
            : new Hop(method, reach.line, Boundary.NONE, reach.callsTemplate, reach.path);
    whole.callsTemplate = false;
    return whole;
  }

  Fate fateOf(MethodInfo method, int line, String callee) {
    // A lambda is called from wherever its library likes.
    Set<Call> direct = new HashSet<>(method.body().calls);
    isWatched = call -> call.name.equals(callee) && (call.line == line || !direct.contains(call));
    Fate fate = new Fate();
    for (Call call : method.body().calls) {
      Apis.Match match =
          call.operands.stream().anyMatch(this::holdsWatched) ? analysis.matchOf(call) : null;
      Api.Kind kind = match == null ? null : match.api.kind;
      fate.isStubbed |= kind == Api.Kind.STUBS;
      if (match != null && kind == Api.Kind.START) {
        fate.startedBy = match.name;
      }
      for (Reach now : run(call)) {
        if (now.parameter == WATCHED && now.use == Reach.Use.AWAITED) {
          fate.isAwaited = true;
          fate.startedBy = now.path == null ? now.through : "";
        }
      }
    }
    fate.isReturned = method.body().returned.stream().anyMatch(this::holdsWatched);
    return fate;
  }

  private boolean holdsWatched(Value value) {
    return heldBy(value).stream().anyMatch(reach -> reach.parameter == WATCHED);
  }

  /** Returns what happens at once. */
  private List<Reach> run(Call call) {
    if (call.dispatch == Call.Dispatch.NONE) {
      hold(call.operand(0), heldBy(call.operand(1)));
      return List.of();
    }
    Map<Boolean, List<Reach>> byTime =
        effectsOf(call).stream().collect(Collectors.partitioningBy(Reach::isNow));
    hold(call.result, requireNonNull(byTime.get(false)));
    return requireNonNull(byTime.get(true));
  }

  private void hold(Value holder, List<Reach> more) {
    if (!more.isEmpty()) {
      Map<List<Object>, Reach> all = new LinkedHashMap<>();
      Stream.concat(heldBy(holder).stream(), more.stream())
          .forEach(reach -> all.putIfAbsent(reach.key(), reach));
      held.put(holder, all.values().stream().limit(MAX_HELD).collect(toList()));
    }
  }

  private List<Reach> heldBy(Value value) {
    List<Reach> known = held.get(value);
    if (known != null) {
      return known;
    }
    known = List.of();
    if (value.source == Value.Source.PARAMETER && !PLAIN_DATA.matcher(value.type).matches()) {
      known = List.of(Reach.ofParameter(value.index, Reach.Use.KEPT, "", 0));
    } else if (value.source == Value.Source.LAMBDA || !callbacksOf(value, "").isEmpty()) {
      held.put(value, known);
      known =
          invoke(value, "", List.of(), value.call == null ? 0 : value.call.line).stream()
              .filter(reach -> !reach.isKept())
              .map(reach -> reach.deferredBy(1))
              .collect(toList());
    }
    held.put(value, known);
    return known;
  }

  List<Reach> effectsOf(Call call) {
    if (isWatched.test(call)) {
      return List.of(Reach.ofParameter(WATCHED, Reach.Use.KEPT, "", call.line));
    }
    String listed = analysis.listedTypeOf(call);
    if (listed != null) {
      return ofListed(call, listed);
    }
    Apis.Match match = analysis.matchOf(call);
    Api.Kind kind = match == null ? null : match.api.kind;
    Value receiver = call.operand(0);
    List<Reach> effects = new ArrayList<>();
    boolean isOwnFunction =
        call.dispatch == Call.Dispatch.VIRTUAL && analysis.dispatch.isFunctional(call);
    if (kind == Api.Kind.INVOKES || isOwnFunction) {
      List<Value> arguments =
          call.operands.subList(Math.min(1, call.operands.size()), call.operands.size());
      effects.addAll(invoke(receiver, call.name, arguments, call.line));
      if (receiver.source == Value.Source.LAMBDA || receiver.source == Value.Source.NEW) {
        return effects;
      }
      summary.isUnsure |= !isOwnFunction && heldBy(receiver).isEmpty();
    }
    // A generated stub is a client, though it may stand among the application's classes.
    boolean isClient =
        kind != null && kind.isIo() && match != null && match.name.startsWith(call.owner + ".");
    List<MethodInfo> targets = isClient ? List.of() : analysis.dispatch.targetsOf(call);
    MethodInfo declared = analysis.dispatch.resolve(call.owner, call.name, call.descriptor);
    if (declared != null && analysis.isRemote(call.owner, declared)) {
      List<String> ending = Chain.ending(classes, analysis.apis, call.owner, call.name);
      return callOf(call, Rule.NETWORK_IN_TRANSACTION, ending.get(0), ending);
    }
    if (targets.isEmpty() && isOwnFunction && receiver.source != Value.Source.PARAMETER) {
      Call unbound = new Call(Call.Dispatch.STATIC, "", "", "()V", List.of(), call.line);
      effects.addAll(enterAny(analysis.dispatch.lambdasOf(call.owner), unbound));
    } else if (!targets.isEmpty()) {
      effects.addAll(enterAny(targets, call));
    } else if (kind != Api.Kind.INVOKES) {
      effects.addAll(inLibrary(call, match));
    }
    return effects;
  }

  private List<Reach> ofListed(Call call, String type) {
    List<String> ending = Chain.ending(classes, analysis.apis, type, call.name);
    Reach reach = callOf(call, Rule.NETWORK_IN_TRANSACTION, type + "." + call.name, ending).get(0);
    boolean isAsynchronous =
        call.operand(0).source != Value.Source.SELF
            && analysis.dispatch.targetsOf(call).stream()
                .anyMatch(analysis.declarations::isAsynchronous);
    return List.of(reach.deferredBy(isAsynchronous ? 1 : 0));
  }

  private List<Reach> callOf(Call call, Rule rule, String target, List<String> ending) {
    boolean isLazy = analysis.declarations.isLazy(call.result.type);
    return List.of(Reach.of(new ClientCall(rule, target, ending, isLazy), call.line));
  }

  private List<Reach> inLibrary(Call call, Apis.@Nullable Match match) {

    Api.Kind kind = match == null ? null : match.api.kind;
    if (match != null && match.api.kind.isIo()) {
      return callOf(call, ClientCall.ruleOf(match.api.kind), match.name, List.of(match.name));
    }
    if (kind == Api.Kind.PUBLISHES) {
      return publish(call);
    }
    List<Reach> effects = new ArrayList<>();
    List<String> types = call.parameterTypes();
    for (int i = 0; i < call.operands.size(); i++) {
      Value operand = call.operands.get(i);
      int argument = i - call.firstArgument();
      if (match != null && (kind == Api.Kind.WAIT || kind == Api.Kind.START)) {
        for (Reach reach : heldBy(operand)) {
          boolean fires = kind == Api.Kind.WAIT || reach.isLazy();
          effects.add(fires ? awaited(reach, match.name, null, call.line) : reach);
        }
      } else if ((kind == Api.Kind.RUNS_CALLBACKS || kind == Api.Kind.TEMPLATE)
          && argument >= 0
          && argument < types.size()
          && !types.get(argument).equals("java.lang.Object")
          && (kind == Api.Kind.TEMPLATE || isFunction(operand, types.get(argument)))) {
        Value item = call.firstArgument() == 0 ? Value.unknown() : call.operand(0);
        for (Reach reach : invoke(operand, "", List.of(item, item), call.line)) {
          Reach inside = reach.copy();
          inside.callsTemplate = kind == Api.Kind.TEMPLATE && reach.isNow();
          effects.add(inside);
        }
      } else {
        effects.addAll(heldBy(operand));
      }
    }
    return passOn(call, effects);
  }

  private boolean isFunction(Value operand, String declaredType) {
    return operand.source == Value.Source.LAMBDA
        || !callbacksOf(operand, "").isEmpty()
        || Stream.of("run", "get", "apply", "accept", "invoke", "call", "test")
            .map(name -> analysis.apis.find(List.of(declaredType), name, null))
            .anyMatch(match -> match != null && match.api.kind == Api.Kind.INVOKES);
  }

  /** What a library is given is in its result, or else in the object that took it. */
  private List<Reach> passOn(Call call, List<Reach> effects) {
    if (!PLAIN_DATA.matcher(call.result.type).matches()) {
      return effects;
    }
    if (call.dispatch != Call.Dispatch.STATIC && call.operand(0).source != Value.Source.SELF) {
      hold(call.operand(0), effects.stream().filter(reach -> !reach.isNow()).collect(toList()));
    }
    return effects.stream().filter(Reach::isNow).collect(toList());
  }

  private List<Reach> publish(Call call) {
    Value event = call.operand(call.firstArgument());
    List<Reach> effects = new ArrayList<>();
    for (MethodInfo listener : analysis.listeners()) {
      String taken = listener.parameterTypes().get(0);
      if (classes.isApplication(taken) && classes.lineage(event.type).contains(taken)) {
        Call delivery = new Call(Call.Dispatch.VIRTUAL, "", "", "()V", List.of(), call.line);
        enter(listener, delivery).stream().filter(Reach::isNow).forEach(effects::add);
      }
    }
    return effects;
  }

  /**
   * Something waits for it.
   *
   * @param where null for a wait in this method
   */
  private static Reach awaited(Reach reach, String wait, @Nullable Hop where, int line) {
    if (!reach.isKept() && !reach.isLazy()) {
      return reach.deferredBy(-reach.deferrals);
    }
    Reach started =
        reach.client != null
            ? Reach.of(reach.client.startedBy(wait), line)
            : Reach.ofParameter(reach.parameter, Reach.Use.AWAITED, wait, line);
    started.path = where;
    return started;
  }

  /** Runs a function. The name is that of its method, or empty where a library knows that. */
  private List<Reach> invoke(Value function, String name, List<Value> arguments, int line) {
    if (function.source == Value.Source.LAMBDA) {
      return effectsOf(requireNonNull(function.call).completedBy(arguments, line));
    }
    List<MethodInfo> callbacks = callbacksOf(function, name);
    List<Reach> effects = new ArrayList<>();
    for (MethodInfo callback : callbacks) {
      Call call = new Call(Call.Dispatch.VIRTUAL, "", "", "()V", List.of(function), line);
      effects.addAll(enter(callback, call.completedBy(arguments, line)));
    }
    for (Reach reach : callbacks.isEmpty() ? heldBy(function) : List.<Reach>of()) {
      effects.add(
          reach.isKept()
              ? Reach.ofParameter(reach.parameter, Reach.Use.INVOKED, name, line)
              : reach.deferredBy(-1));
    }
    return effects;
  }

  /** The methods by which a new object of the application's is a function. */
  private List<MethodInfo> callbacksOf(Value value, String name) {
    ClassFile type = value.source == Value.Source.NEW ? classes.findOwn(value.type) : null;
    if (type == null
        || (name.isEmpty() && !type.isLocal && classes.lineage(type.name).size() <= 2)) {
      return List.of();
    }
    return classes.ownLineage(type.name).stream()
        .flatMap(file -> file.methods().stream())
        .filter(method -> method.isVirtual() && method.hasBody() && !method.isGenerated())
        .filter(
            method ->
                name.isEmpty()
                    ? method.owner.isLocal || CALLBACK.matcher(method.name).matches()
                    : method.name.equals(name))
        .filter(
            method ->
                analysis.dispatch.resolve(type.name, method.name, method.descriptor) == method)
        .collect(toList());
  }

  private List<Reach> enterAny(List<MethodInfo> targets, Call call) {
    long reaching = targets.stream().map(summaries).filter(Summary::reachesClient).count();
    if (targets.size() > FEW_IMPLEMENTATIONS && 2 * reaching < targets.size()) {
      summary.isUnsure |= reaching > 0;
      return List.of();
    }
    List<Reach> effects = new ArrayList<>();
    targets.forEach(target -> effects.addAll(enter(target, call)));
    return effects;
  }

  /** What a method of the application does when it is given these operands. */
  private List<Reach> enter(MethodInfo target, Call call) {
    Summary callee = summaries.apply(target);
    summary.isUnsure |= callee.isUnsure;
    summary.isCut |= callee.isCut;
    if (callee.reaches.isEmpty()) {
      return List.of();
    }
    Value.Source receiver = call.operand(0).source;
    boolean passesProxy =
        call.dispatch == Call.Dispatch.VIRTUAL
            && receiver != Value.Source.NEW
            && (receiver != Value.Source.SELF || analysis.interceptsOwnCalls);
    boolean isAsynchronous = passesProxy && analysis.declarations.isAsynchronous(target);
    Boundary boundary = passesProxy ? analysis.declarations.boundaryOf(target) : Boundary.NONE;
    if (isAsynchronous) {
      boundary = boundary.mayBegin() ? Boundary.BEGINS : Boundary.NONE;
    }
    List<Reach> effects = new ArrayList<>();
    for (Reach reach : callee.reaches) {
      // A transaction does not last until what its method has put off is run.
      Hop path = reach.path == null || !reach.isNow() ? reach.path : reach.path.enteredAs(boundary);
      for (Reach effect : bind(reach, path, call)) {
        effects.add(effect.deferredBy(reach.deferrals + (isAsynchronous ? 1 : 0)));
      }
    }
    return effects;
  }

  /** Without the deferrals of the reach itself. */
  private List<Reach> bind(Reach reach, @Nullable Hop path, Call call) {
    if (reach.client != null) {
      Reach here = reach.copy();
      here.deferrals = 0;
      here.path = path;
      here.line = call.line;
      return List.of(here);
    }
    Value given = call.operand(reach.parameter);
    if (reach.use == Reach.Use.KEPT) {
      return heldBy(given);
    }
    List<Reach> effects = new ArrayList<>();
    if (reach.use == Reach.Use.AWAITED) {
      heldBy(given).forEach(one -> effects.add(awaited(one, reach.through, path, call.line)));
      return effects;
    }
    for (Reach inner : invoke(given, reach.through, List.of(), call.line)) {
      Reach inside = inner.copy();
      inside.path = inner.isKept() ? null : Hop.join(path, inner.path);
      effects.add(inside);
    }
    return effects;
  }
}
