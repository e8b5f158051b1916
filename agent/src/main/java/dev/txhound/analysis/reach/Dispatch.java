package dev.txhound.analysis.reach;

import static java.util.stream.Collectors.toList;

import dev.txhound.analysis.classfile.Call;
import dev.txhound.analysis.classfile.ClassFile;
import dev.txhound.analysis.classfile.Classes;
import dev.txhound.analysis.classfile.MethodInfo;
import dev.txhound.analysis.classfile.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the methods of the application that a call may run. */
public final class Dispatch {
  private final Classes classes;
  private final Map<String, List<MethodInfo>> overriders = new HashMap<>();
  private @Nullable Map<String, List<MethodInfo>> suppliers;

  Dispatch(Classes classes) {
    this.classes = classes;
  }

  /** The method that an object of exactly this type has, if the application declares it. */
  public @Nullable MethodInfo resolve(String type, String name, String descriptor) {
    MethodInfo declared = null;
    for (String above : classes.isApplication(type) ? classes.lineage(type) : List.<String>of()) {
      ClassFile file = classes.findOwn(above);
      MethodInfo found = file == null ? null : file.method(name, descriptor);
      if (found != null && found.hasBody()) {
        return declared == null || declared.owner.isInterface() ? found : declared;
      }
      declared = declared != null ? declared : found;
    }
    return declared;
  }

  /** Those with a body. A library's type is never taken for one of the application's beneath it. */
  public List<MethodInfo> targetsOf(Call call) {
    Value receiver = call.operand(0);
    boolean isVirtual = call.dispatch == Call.Dispatch.VIRTUAL;
    boolean isExact = isVirtual && receiver.source == Value.Source.NEW;
    MethodInfo declared = resolve(isExact ? receiver.type : call.owner, call.name, call.descriptor);
    List<MethodInfo> all = new ArrayList<>();
    if (declared != null && declared.hasBody()) {
      all.add(declared);
    }
    if (isVirtual && !isExact && declared != null && declared.isVirtual()) {
      for (MethodInfo other : overridersOf(call)) {
        // What is passed in as a callback is followed from the caller.
        if (other != declared
            && !(other.owner.isLocal && receiver.source == Value.Source.PARAMETER)) {
          all.add(other);
        }
      }
    }
    return all;
  }

  private List<MethodInfo> overridersOf(Call call) {
    return overriders.computeIfAbsent(
        call.owner + "." + call.name + call.descriptor,
        key ->
            classes.subtypesOf(call.owner).stream()
                .map(type -> resolve(type.name, call.name, call.descriptor))
                .filter(method -> method != null && method.hasBody())
                .distinct()
                .collect(toList()));
  }

  /** Whether it is the one abstract method of an interface of the application's. */
  boolean isFunctional(Call call) {
    ClassFile file = classes.findOwn(call.owner);
    List<MethodInfo> open =
        file == null || !file.isInterface()
            ? List.of()
            : file.methods().stream().filter(method -> !method.hasBody()).collect(toList());
    return open.size() == 1 && open.get(0).name.equals(call.name);
  }

  /** The bodies of the lambdas of this interface that some method returns, as a factory does. */
  List<MethodInfo> lambdasOf(String type) {
    if (suppliers == null) {
      Map<String, List<MethodInfo>> all = new HashMap<>();
      for (ClassFile file : classes.application()) {
        for (MethodInfo factory : file.methods()) {
          if (classes.isApplication(factory.returnType())) {
            factory.body().returned.forEach(value -> addLambda(all, value));
          }
        }
      }
      suppliers = all;
    }
    return suppliers.getOrDefault(type, List.of());
  }

  private void addLambda(Map<String, List<MethodInfo>> all, Value value) {
    Call call = value.source == Value.Source.LAMBDA ? value.call : null;
    MethodInfo body = call == null ? null : resolve(call.owner, call.name, call.descriptor);
    if (body != null && body.hasBody()) {
      all.computeIfAbsent(value.type, first -> new ArrayList<>()).add(body);
    }
  }
}
