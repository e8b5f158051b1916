package dev.txhound.analysis.reach;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.txhound.analysis.classfile.Call;
import dev.txhound.analysis.classfile.ClassFile;
import dev.txhound.analysis.classfile.Classes;
import dev.txhound.analysis.classfile.MethodInfo;
import dev.txhound.analysis.stack.Chain;
import dev.txhound.analysis.stack.Frame;
import dev.txhound.analysis.stack.LoadedClasses;
import dev.txhound.analysis.stack.Origins;
import dev.txhound.analysis.stack.Stacks;
import dev.txhound.support.Site;
import dev.txhound.support.config.CurrentOptions;
import dev.txhound.support.config.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says what the real method would do, where a test has put something else in its place. */
public final class Doubles {
  private static final long PATIENCE_SECONDS = 30;

  private final CurrentOptions options;
  private final Stacks stacks;
  private final Origins origins;
  private final Lock lock = new ReentrantLock();
  private final Map<LoadedClasses, Analysis> analyses = new HashMap<>();

  /** The real method behind one of a double's. */
  public static final class Real {
    public final String type;
    public final String method;

    /** Its names in a chain. */
    public final List<String> ending;

    private final List<Reach> reaches;

    private Real(String type, String method, List<String> ending, List<Reach> reaches) {
      this.type = type;
      this.method = method;
      this.ending = ending;
      this.reaches = reaches;
    }
  }

  private final ClassValue<Map<String, Optional<Real>>> known =
      new ClassValue<>() {
        @Override
        protected Map<String, Optional<Real>> computeValue(Class<?> type) {
          return new ConcurrentHashMap<>();
        }
      };

  public Doubles(CurrentOptions options, Stacks stacks) {
    this.options = options;
    this.stacks = stacks;
    this.origins = stacks.origins();
  }

  /** An analysis runs a class loader's code, so its lock is never waited for without end. */
  private <T> T ask(Class<?> type, Function<Analysis, T> question, T otherwise) {
    try {
      if (!lock.tryLock() && !lock.tryLock(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
        return otherwise;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return otherwise;
    }
    try {
      // The stack shows which of the classes in jars are the application's.
      stacks.capture().callers();
      return question.apply(
          analyses.computeIfAbsent(
              origins.classesFor(type),
              classes ->
                  new Analysis(classes, origins.libraries.allApis(), options.get().io(), false)));
    } finally {
      lock.unlock();
    }
  }

  /**
   * Null unless it reaches any I/O.
   *
   * @param type the double's class, or the real one where a library has changed that in place
   * @param isFake whether the class is written by hand
   */
  public @Nullable Real behind(Class<?> type, boolean isFake, String signature, boolean isStatic) {
    Optional<Real> real = known.get(type).get(signature + isFake);
    if (real == null) {
      real =
          ask(
              type,
              analysis -> find(analysis, type, isFake, signature, isStatic),
              Optional.empty());
      known.get(type).put(signature + isFake, real);
    }
    return real.orElse(null);
  }

  private Optional<Real> find(
      Analysis analysis, Class<?> type, boolean isFake, String signature, boolean isStatic) {
    String method = signature.substring(0, signature.indexOf('('));
    Set<String> descriptors = new LinkedHashSet<>(Set.of(signature.substring(method.length())));
    ClassFile fake = isFake ? analysis.classes.find(type.getName()) : null;
    MethodInfo written = fake == null ? null : fake.method(method, descriptors.iterator().next());
    if (written != null) {
      analysis.declarations.withOverridden(written).forEach(one -> descriptors.add(one.descriptor));
    }
    for (Class<?> real : realTypesOf(type, isFake).collect(toList())) {
      String name = analysis.classes.lineage(real).get(0);
      List<Reach> reaches = new ArrayList<>();
      descriptors.forEach(one -> reaches.addAll(analysis.reachesOf(name, method, one, isStatic)));
      reaches.removeIf(reach -> reach.client == null || isUnderOwnTransaction(reach));
      if (!reaches.isEmpty()) {
        String general = analysis.classes.declarerOf(name, method, analysis.classes::isApplication);
        List<String> ending = Chain.ending(analysis.classes, analysis.apis, name, method);
        return Optional.of(new Real(general == null ? name : general, method, ending, reaches));
      }
    }
    return Optional.empty();
  }

  /** That one would answer for it, and it has its own tests. */
  private static boolean isUnderOwnTransaction(Reach reach) {
    return reach.hops().stream().anyMatch(hop -> hop.entered == Boundary.BEGINS);
  }

  private Stream<Class<?>> realTypesOf(Class<?> type, boolean isFake) {
    boolean standsIn =
        type.isSynthetic()
            || origins.naming.isProxy(type)
            || (isFake && Origins.isTestCode(type.getProtectionDomain()));
    return !standsIn
        ? Stream.of(type)
        : Stream.<Class<?>>concat(
                Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
            .flatMap(above -> realTypesOf(above, isFake));
  }

  /**
   * The names for the calling thread's call of it, if that would do I/O of this rule which the
   * opener waits for. Otherwise empty.
   */
  public List<String> endingOf(Real real, Class<?> type, Rule rule, Site opener) {
    Classes classes = origins.classesFor(type);
    List<Reach> reaches =
        real.reaches.stream()
            .filter(reach -> requireNonNull(reach.client).rule == rule)
            .filter(reach -> !isAllowed(classes, reach))
            .collect(toList());
    Fate fate = reaches.isEmpty() ? null : fateOf(type, real.method, opener);
    if (fate == null || fate.isStubbed) {
      return List.of();
    }
    if (reaches.stream().allMatch(Reach::isLazy) && !fate.startedBy.isEmpty()) {
      return List.of(fate.startedBy);
    }
    return fate.isAwaited || reaches.stream().anyMatch(Reach::isNow) ? real.ending : List.of();
  }

  private boolean isAllowed(Classes classes, Reach reach) {
    for (Hop hop : reach.hops()) {
      Map.Entry<String, String> written =
          origins.libraries.generated.written(hop.method.owner.name, hop.method.name);
      if (options.get().allowed().coversMethod(written.getKey(), written.getValue())
          || origins.acceptances.accept(
              classes.acceptanceOf(written.getKey(), written.getValue()))) {
        return true;
      }
    }
    return false;
  }

  /** What the callers of this method do with its result, as far down as the opener. */
  public Fate fateOf(Class<?> type, String method, Site opener) {
    Fate fate = new Fate();
    String callee = method;
    boolean isFirst = true;
    for (Frame caller : stacks.capture().callers().own()) {
      // A fake is on the stack itself, and so is a class that a library has changed in place.
      if (isFirst && caller.method().equals(method) && caller.type().isAssignableFrom(type)) {
        continue;
      }
      String called = callee;
      fate = ask(caller.type(), analysis -> fateIn(analysis, caller, called), new Fate());
      fate.startedBy = isFirst ? fate.startedBy : "";
      if (fate.isAwaited
          || !fate.isReturned
          || origins.naming.siteOf(caller.element()).methodId().equals(opener.methodId())) {
        break;
      }
      callee = caller.method();
      isFirst = false;
    }
    return fate;
  }

  private static Fate fateIn(Analysis analysis, Frame caller, String callee) {
    ClassFile file = analysis.classes.find(caller.type().getName());
    MethodInfo method =
        file == null ? null : file.method(caller.method(), String.valueOf(caller.descriptor()));
    return method == null
        ? new Fate()
        : analysis.fateOf(method, caller.element().getLineNumber(), callee);
  }

  /** Whether a proxy hands the real method of this name to another thread. */
  public boolean isAsynchronous(Class<?> type, String method) {
    Classes classes = origins.classesFor(type);
    Analysis analysis =
        new Analysis(classes, origins.libraries.apisOfLoaded(), options.get().io(), false);
    List<MethodInfo> real = new ArrayList<>();
    for (ClassFile file : classes.ownLineage(classes.lineage(type).get(0))) {
      real.addAll(file.methodsNamed(method));
    }
    if (real.stream().noneMatch(MethodInfo::hasBody)) {
      for (MethodInfo declared : List.copyOf(real)) {
        real.addAll(
            analysis.dispatch.targetsOf(
                new Call(
                    Call.Dispatch.VIRTUAL,
                    declared.owner.name,
                    method,
                    declared.descriptor,
                    List.of(),
                    0)));
      }
    }
    return real.stream().anyMatch(analysis.declarations::isAsynchronous);
  }
}
