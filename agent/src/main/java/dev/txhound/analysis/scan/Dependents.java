package dev.txhound.analysis.scan;

import static java.util.Objects.requireNonNull;

import dev.txhound.analysis.classfile.ClassFile;
import dev.txhound.analysis.classfile.Classes;
import dev.txhound.analysis.classfile.MethodInfo;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Which classes may get another verdict, when some classes are exchanged. It errs towards more. */
final class Dependents {
  private Dependents() {}

  /** Takes the annotations of listeners, which any class may reach without naming them. */
  static Predicate<String> of(Set<String> exchanged, Classes program, Set<String> listening) {
    Set<String> called = new HashSet<>();
    Map<String, Set<String>> callers = new HashMap<>();
    for (ClassFile file : program.application()) {
      for (String type : typesCalledBy(file)) {
        callers.computeIfAbsent(type, first -> new HashSet<>()).add(file.name);
        if (exchanged.contains(file.name)) {
          // Whether a method opens a transaction can depend on who calls it.
          called.add(type);
        }
      }
    }
    Set<String> dependents = new HashSet<>();
    for (Deque<String> next = new ArrayDeque<>(exchanged); !next.isEmpty(); ) {
      String name = next.pop();
      if (dependents.add(name)) {
        if (requireNonNull(program.find(name)).methods().stream()
            .anyMatch(method -> !Collections.disjoint(listening, method.annotations.keySet()))) {
          return any -> true;
        }
        program.subtypesOf(name).forEach(subtype -> next.add(subtype.name));
        program.ownLineage(name).forEach(supertype -> next.add(supertype.name));
        program.lineage(name).stream()
            .filter(type -> !type.equals("java.lang.Object"))
            .forEach(type -> next.addAll(callers.getOrDefault(type, Set.of())));
      }
    }
    return name -> dependents.contains(name) || called.contains(name);
  }

  private static Set<String> typesCalledBy(ClassFile file) {
    Set<String> types = new HashSet<>();
    for (MethodInfo method : file.methods()) {
      method.body().calls.forEach(call -> types.add(call.owner));
      method.body().lambdas.forEach(lambda -> types.add(requireNonNull(lambda.call).owner));
    }
    return types;
  }
}
