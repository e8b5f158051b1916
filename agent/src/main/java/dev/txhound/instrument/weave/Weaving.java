package dev.txhound.instrument.weave;

import static java.util.stream.Collectors.toList;

import dev.txhound.analysis.stack.Origins;
import dev.txhound.log.Problems;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import net.bytebuddy.jar.asm.Type;

/** Puts a table's hooks into a JVM, and takes them out again. */
public final class Weaving {
  /**
   * Weaving loads classes from the agent's jar. A hook that fired on that read and loaded another
   * class would move the file's position under it.
   */
  @FunctionalInterface
  public interface Muting {
    /** Switches this thread's hooks off or on, and returns whether they were off. */
    boolean mute(boolean muted);
  }

  /** Gives the integrations of a class's library their chance to add to the table. */
  @FunctionalInterface
  public interface Loading {
    /** Takes the JVM's internal name, and returns whether an integration was loaded for it. */
    boolean loadFor(String className);
  }

  private static final String ENTRY_POINTS = "dev.txhound.boot.";

  private static boolean keepsField;

  private final Instrumentation instrumentation;
  private final HookTable table;
  private final Problems problems;
  private final Origins origins;
  private final Weaver weaver;
  private final Loading integrations;

  public Weaving(
      Instrumentation instrumentation,
      HookTable table,
      Origins origins,
      Problems problems,
      Muting muting,
      Loading integrations) {
    this.integrations = integrations;
    this.instrumentation = instrumentation;
    this.table = table;
    this.problems = problems;
    this.origins = origins;
    this.weaver = new Weaver(table, origins, problems, muting, integrations);
  }

  /** Starts weaving, and returns the test that proves the hooks in the JDK. */
  public SelfTest start() throws IOException, ReflectiveOperationException {
    JdkAccess.open(instrumentation, Object.class.getModule(), "java.lang");
    for (Class<?> type : hostsClasses()) {
      origins.noteLoaded(
          Type.getInternalName(type), type.getClassLoader(), type.getProtectionDomain());
      integrations.loadFor(Type.getInternalName(type));
    }
    BridgeCopy.connect(
        HookTable.hooks,
        fault -> {
          // With no room left even to reach a hook, the host's method has none for any I/O.
          if (!(fault instanceof StackOverflowError)) {
            problems.fault(fault);
          }
        });
    instrumentation.addTransformer(weaver, true);
    List<Class<?>> unwoven = unwovenJdkClasses();
    // A class that weaving itself was the first to need has passed the transformer by.
    for (int pass = 0; pass < 2 && !unwoven.isEmpty(); pass++) {
      retransform(unwoven);
      unwoven = unwovenJdkClasses();
    }
    for (Class<?> type : unwoven) {
      problems.missingHook(type.getName(), "the class could not be changed");
    }
    return new SelfTest(instrumentation, table, problems, weaver.wovenJdkClasses);
  }

  /** Those that are loaded. An outer class comes before its nested ones. */
  private List<Class<?>> hostsClasses() {
    List<Class<?>> classes = new ArrayList<>();
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      ClassLoader loader = type.getClassLoader();
      if (loader != null
          && loader != Weaving.class.getClassLoader()
          && instrumentation.isModifiableClass(type)
          && !Weaver.isOfJdk(Type.getInternalName(type), loader)) {
        classes.add(type);
      }
    }
    classes.sort((one, other) -> one.getName().compareTo(other.getName()));
    return classes;
  }

  /**
   * Weaves what was loaded before the agent started, from an AOT cache or by an earlier agent, as
   * if it loaded now. The files tell which classes need that, at less cost than changing them all.
   */
  public void weaveEarlier() throws IOException {
    List<Class<?>> chosen = hostsClasses();
    chosen.removeIf(type -> type.getName().startsWith(ENTRY_POINTS));
    if (chosen.isEmpty()) {
      return;
    }
    try (LoadedFiles files = new LoadedFiles()) {
      chosen.removeIf(type -> !weaver.wouldChange(type, files));
    }
    weaveLoaded(chosen);
  }

  /** A class that is first needed while another is woven passes the transformer by. */
  public void weaveMissed() {
    if (weaver.mayHaveMissedJdkClass) {
      weaver.mayHaveMissedJdkClass = false;
      retransform(unwovenJdkClasses());
    }
  }

  /** Those that are loaded. The rest are woven if the host ever needs them. */
  private List<Class<?>> unwovenJdkClasses() {
    List<Class<?>> unwoven = new ArrayList<>();
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      // A name is made when it is first asked for, so the loader is asked first.
      if (Origins.isJdks(type.getClassLoader())
          && !type.isArray()
          && table.jdkClasses.contains(type.getName())
          && !weaver.wovenJdkClasses.containsKey(Type.getInternalName(type))) {
        unwoven.add(type);
      }
    }
    return unwoven;
  }

  /**
   * Weaves what a running program has loaded. The classes are chosen by name and type, because the
   * JVM stands still for each one that is changed. Calling lines stay unwoven, and are found by a
   * stack walk.
   */
  public void catchUp() {
    Class<?>[] loaded = instrumentation.getAllLoadedClasses();
    List<Class<?>> supertypes =
        Stream.of(loaded)
            .filter(type -> table.supertypes.contains(type.getName()) || isListed(type))
            .collect(toList());
    Set<Class<?>> chosen = new LinkedHashSet<>();
    for (Class<?> type : loaded) {
      if (table.named.containsKey(Type.getInternalName(type))) {
        chosen.add(type);
      }
      if (supertypes.stream().anyMatch(supertype -> supertype.isAssignableFrom(type))) {
        // Some drivers declare JDBC's methods in a base class that implements nothing.
        for (Class<?> base = type; base != null; base = base.getSuperclass()) {
          chosen.add(base);
        }
      }
    }
    chosen.removeIf(
        type ->
            Weaver.isOfJdk(Type.getInternalName(type), type.getClassLoader())
                || !instrumentation.isModifiableClass(type));
    weaveLoaded(new ArrayList<>(chosen));
  }

  private void weaveLoaded(List<Class<?>> classes) {
    // One that lacks a class it needs has never run, and never will.
    retransform(classes)
        .forEach(
            (type, cause) -> {
              if (!(cause instanceof NoClassDefFoundError)) {
                problems.unwoven(type.getName(), cause);
              }
            });
  }

  private boolean isListed(Class<?> type) {
    return table.listedMethods != null
        && !Origins.isJdks(type.getClassLoader())
        && table.listedMethods.lists(type.getName(), null);
  }

  /** Gives each woven class its own code back. */
  public void undo() {
    table.silence();
    if (FieldAdder.hasAddedAny() && !keepsField) {
      keepsField = true;
      instrumentation.addTransformer(new FieldAdder(), true);
    }
    instrumentation.removeTransformer(weaver);
    retransform(
        Stream.<Class<?>>of(instrumentation.getAllLoadedClasses())
            .filter(
                type ->
                    weaver.wovenClasses.contains(type.getName())
                        && instrumentation.isModifiableClass(type))
            .collect(toList()));
  }

  /** Returns the classes that were refused, each with the cause. */
  private Map<Class<?>, Throwable> retransform(List<Class<?>> classes) {
    Map<Class<?>, Throwable> refused = new HashMap<>();
    try {
      if (!classes.isEmpty()) {
        instrumentation.retransformClasses(classes.toArray(new Class<?>[0]));
      }
    } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError e) {
      if (classes.size() == 1) {
        weaver.wovenJdkClasses.remove(Type.getInternalName(classes.get(0)));
        refused.put(classes.get(0), e);
      } else {
        // One refusal undoes the whole batch.
        refused.putAll(retransform(classes.subList(0, classes.size() / 2)));
        refused.putAll(retransform(classes.subList(classes.size() / 2, classes.size())));
      }
    }
    return refused;
  }
}
