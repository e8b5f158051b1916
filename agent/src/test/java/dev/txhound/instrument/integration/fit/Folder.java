package dev.txhound.instrument.integration.fit;

import static java.util.stream.Collectors.toList;

import dev.txhound.analysis.classfile.Call;
import dev.txhound.analysis.classfile.MethodInfo;
import dev.txhound.analysis.classfile.Value;
import dev.txhound.instrument.integration.Integration;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The code of one integration, and what it does with its texts. */
final class Folder {
  /** Each is a method, the number of its operands, and the one that takes a member's name. */
  static final Set<String> REFLECTION =
      Set.of(
          "dev.txhound.support.reflect.FieldPath.<init>/2/1",
          "dev.txhound.support.reflect.FieldReader.<init>/2/1",
          "dev.txhound.support.reflect.Getters.get/2/1",
          "dev.txhound.support.reflect.Getters.get/4/1",
          "dev.txhound.support.reflect.Getters.is/2/1",
          "dev.txhound.support.reflect.Getters.ofClass/2/1",
          "dev.txhound.instrument.probe.Endpoints.of/3/1",
          "dev.txhound.instrument.probe.Endpoints.of/3/2",
          "dev.txhound.instrument.probe.jdbc.pool.LogicalConnections.describe/3/2",
          "dev.txhound.instrument.probe.server.Callbacks.passThrough/3/2",
          "dev.txhound.instrument.probe.server.Callbacks.passThroughAny/3/2",
          "java.lang.Class.getDeclaredField/2/1",
          "java.lang.Class.getDeclaredMethod/3/1",
          "java.lang.Class.getField/2/1",
          "java.lang.Class.getMethod/3/1");

  static final Set<String> PREFIXES =
      Set.of(
          "dev.txhound.instrument.probe.server.Callbacks.passThrough/3/1",
          "java.lang.String.startsWith/2/1");

  final Set<String> texts = new TreeSet<>();

  /** The methods that reflect on a name that is no constant, and so cannot be checked. */
  final Set<String> untraced = new TreeSet<>();

  final Set<String> members;
  final Set<String> prefixes;
  private final List<MethodInfo> methods = new ArrayList<>();

  Folder(Integration integration) throws IOException, URISyntaxException {
    Class<?> type = integration.getClass();
    Path own = Path.of(type.getResource("/" + type.getName().replace('.', '/') + ".class").toURI());
    try (Stream<Path> files = Files.list(own.getParent())) {
      for (Path file : files.collect(toList())) {
        Code code =
            Code.of(
                type.getPackageName() + "." + file.getFileName().toString().replace(".class", ""));
        texts.addAll(code.texts);
        methods.addAll(code.file.methods());
      }
    }
    members = textsGivenTo(REFLECTION, untraced);
    prefixes = textsGivenTo(PREFIXES, new HashSet<>());
  }

  /** Also through the methods that pass a parameter on. */
  private Set<String> textsGivenTo(Set<String> takers, Set<String> unknown) {
    Set<String> found = new TreeSet<>();
    Set<String> known = new HashSet<>(takers);
    for (int size = 0; size < known.size(); ) {
      size = known.size();
      for (MethodInfo method : methods) {

        for (Value value : operandsIn(method, known::contains)) {
          if (Code.textOf(value) != null) {
            found.add(Code.textOf(value));
          } else if (value.source == Value.Source.PARAMETER) {
            known.add(nameOf(method) + "/" + value.index);
          } else {
            unknown.add(method.owner.name + "." + method.name);
          }
        }
      }
    }
    return found;
  }

  static String nameOf(MethodInfo method) {
    int operands = method.parameterTypes().size() + (method.isStatic() ? 0 : 1);
    return method.owner.name + "." + method.name + "/" + operands;
  }

  private static List<Value> operandsIn(MethodInfo method, Predicate<String> isWanted) {
    List<Value> values = new ArrayList<>();
    List<Call> calls = new ArrayList<>(method.body().calls);
    method.body().lambdas.forEach(lambda -> calls.add(lambda.call));
    for (Call call : calls) {
      List<String> types = call.dispatch == Call.Dispatch.NONE ? List.of() : call.parameterTypes();
      String taker = call.owner + "." + call.name + "/" + (call.firstArgument() + types.size());
      for (int i = 0; i < types.size(); i++) {
        int index = call.firstArgument() + i;
        Value operand = call.operand(index);
        if (!isWanted.test(taker + "/" + index)) {
          continue;
        }
        if (types.get(i).equals("java.lang.String")) {
          values.add(operand);
        } else if (types.get(i).equals("java.lang.String[]")) {
          calls.stream()
              .filter(store -> store.dispatch == Call.Dispatch.NONE && store.operand(0) == operand)
              .forEach(store -> values.add(store.operand(1)));
        }
      }
    }
    return values;
  }
}
