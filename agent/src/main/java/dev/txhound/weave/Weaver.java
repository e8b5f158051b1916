package dev.txhound.weave;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.txhound.log.Problems;
import dev.txhound.stack.Origin;
import dev.txhound.stack.Origins;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/**
 * Weaves the table's hooks into classes as they load. It runs inside class loading, so it uses no
 * lambda and asks nothing of a class loader.
 */
public final class Weaver implements ClassFileTransformer {
  /**
   * Weaving loads classes from the agent's jar. A hook that fired on that read and loaded another
   * class would move the file's position under it.
   */
  @FunctionalInterface
  public interface Muting {
    /** Switches this thread's hooks off or on, and returns whether they were off. */
    boolean mute(boolean muted);
  }

  private final HookTable table;
  private final Origins origins;
  private final Problems problems;
  private final Muting muting;

  /** What became of each JDK class in the table. */
  private final Map<String, ClassScan> wovenJdkClasses = new ConcurrentHashMap<>();

  public Weaver(HookTable table, Origins origins, Problems problems, Muting muting) {
    this.muting = muting;
    this.table = table;
    this.origins = origins;
    this.problems = problems;
  }

  /** Starts weaving, and returns the test that proves the hooks in the JDK. */
  public SelfTest install(Instrumentation instrumentation)
      throws IOException, ReflectiveOperationException {
    JdkAccess.open(instrumentation, Object.class.getModule(), "java.lang");
    BridgeCopy.define(table.hooks, problems::fault);
    instrumentation.addTransformer(this, true);
    retransform(instrumentation, unwovenJdkClasses(instrumentation));
    // A class that weaving itself was the first to need has passed the transformer by.
    retransform(instrumentation, unwovenJdkClasses(instrumentation));
    for (Class<?> type : unwovenJdkClasses(instrumentation)) {
      problems.missingHook(type.getName(), "the class could not be changed");
    }
    return new SelfTest(instrumentation, table, problems, wovenJdkClasses);
  }

  /** Those that are loaded. The rest are woven if the host ever needs them. */
  private List<Class<?>> unwovenJdkClasses(Instrumentation instrumentation) {
    List<Class<?>> unwoven = new ArrayList<>();
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      if (table.jdkClasses.contains(type.getName())
          && !wovenJdkClasses.containsKey(Type.getInternalName(type))) {
        unwoven.add(type);
      }
    }
    return unwoven;
  }

  private void retransform(Instrumentation instrumentation, List<Class<?>> classes) {
    if (classes.isEmpty()) {
      return;
    }
    try {
      instrumentation.retransformClasses(classes.toArray(new Class<?>[0]));
    } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError e) {
      // One refusal undoes the whole batch.
      for (Class<?> type : classes) {
        wovenJdkClasses.remove(Type.getInternalName(type));
        if (classes.size() > 1) {
          retransform(instrumentation, List.of(type));
        }
      }
    }
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] bytes) {
    if (name == null || loader == Weaver.class.getClassLoader()) {
      return null;
    }
    List<HookPoint> named = table.named.get(name);
    boolean inJdk = loader == null || loader == ClassLoader.getPlatformClassLoader();
    if (inJdk && named == null) {
      return null;
    }
    boolean wasMuted = muting.mute(true);
    try {
      // Nearly every class ends here, in a search that the JIT compiles for the host anyway.
      String text = inJdk ? "" : new String(bytes, ISO_8859_1);
      boolean usesJdbc =
          text.contains("/sql/") && (text.contains("java/sql/") || text.contains("javax/sql/"));
      boolean mayHaveListed = !inJdk && mayHaveListed(name, loader, domain);
      if (named == null && !usesJdbc && !mayHaveListed) {
        return null;
      }
      boolean own =
          usesJdbc && origins.of(name.replace('/', '.'), loader, domain) == Origin.APPLICATION;
      ClassReader reader = new ClassReader(bytes);
      ClassScan scan = new ClassScan(reader, table, usesJdbc, own, mayHaveListed);
      byte[] woven = scan.members.isEmpty() ? null : weave(reader, scan);
      if (named != null) {
        reportUnmatched(named, scan);
      }
      if (inJdk && table.jdkClasses.contains(name.replace('/', '.'))) {
        wovenJdkClasses.put(name, scan);
      }
      return woven;
    } catch (RuntimeException | LinkageError e) {
      problems.unwoven(name.replace('/', '.'), e);
      return null;
    } finally {
      muting.mute(wasMuted);
    }
  }

  /** A library's own implementation of a listed method does real I/O, which is seen anyway. */
  private boolean mayHaveListed(
      String name, @Nullable ClassLoader loader, @Nullable ProtectionDomain domain) {
    HookPoint listed = table.listedMethods;
    if (listed == null) {
      return false;
    }
    String className = name.replace('/', '.');
    return listed.lists(className, null) || origins.of(className, loader, domain) != Origin.LIBRARY;
  }

  private void reportUnmatched(List<HookPoint> points, ClassScan scan) {
    for (HookPoint point : points) {
      for (String method : point.methods) {
        if (point.required && !scan.wove(point, method)) {
          problems.missingHook(point.describe(method), "this version has no such method or field");
        }
      }
    }
  }

  private byte[] weave(ClassReader reader, ClassScan scan) {
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            MethodVisitor code = super.visitMethod(access, name, descriptor, signature, exceptions);
            ClassScan.Member member = scan.members.get(name + descriptor);
            return member == null ? code : weave(code, scan, member);
          }
        },
        ClassReader.EXPAND_FRAMES);
    return writer.toByteArray();
  }

  private MethodVisitor weave(MethodVisitor plain, ClassScan scan, ClassScan.Member member) {
    MethodVisitor code = plain;
    int slot = member.localSlots + member.points.size();
    for (HookPoint point : member.points) {
      code = new HookedMethod(code, scan, member, point, --slot);
    }
    if (member.hasListedCalls && table.listedCalls != null) {
      code =
          new HookedInterfaceCalls(
              code, table.listedCalls, member.localSlots + member.points.size());
    }
    return member.hasCallSites ? new HookedCallSites(code, scan, member.name, table) : code;
  }
}
