package dev.txhound.instrument.weave;

import dev.txhound.analysis.stack.Origin;
import dev.txhound.analysis.stack.Origins;
import dev.txhound.log.Problems;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/**
 * Weaves the table's hooks into classes as they load. It runs inside class loading, so it asks
 * nothing of a class loader.
 */
final class Weaver implements ClassFileTransformer {
  private final HookTable table;
  private final ExecutorClasses executors = new ExecutorClasses();
  private final Weaving.Loading integrations;
  private final Origins origins;
  private final Problems problems;
  private final Weaving.Muting muting;

  /** What became of each JDK class in the table. */
  final Map<String, ClassScan> wovenJdkClasses = new ConcurrentHashMap<>();

  /** By their ordinary names. */
  final Set<String> wovenClasses = ConcurrentHashMap.newKeySet();

  /**
   * Set when an integration has loaded, and may have been the first to need a class of the JDK's.
   */
  volatile boolean mayHaveMissedJdkClass;

  private volatile boolean runsTests;

  Weaver(
      HookTable table,
      Origins origins,
      Problems problems,
      Weaving.Muting muting,
      Weaving.Loading integrations) {
    this.integrations = integrations;
    this.muting = muting;
    this.table = table;

    this.origins = origins;
    this.problems = problems;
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
    if (isOfJdk(name, loader) && !table.named.containsKey(name)) {
      return null;
    }
    boolean wasMuted = muting.mute(true);
    try {
      byte[] woven = withHooks(loader, name, redefined == null, domain, bytes);
      byte[] withFields =
          FieldAdder.addTo(loader, name, woven == null ? bytes : woven, redefined == null);
      return withFields != null ? withFields : woven;
    } finally {
      muting.mute(wasMuted);
    }
  }

  private byte @Nullable [] withHooks(
      @Nullable ClassLoader loader,
      String name,
      boolean isLoading,
      @Nullable ProtectionDomain domain,
      byte[] bytes) {
    boolean inJdk = isOfJdk(name, loader);
    try {
      origins.noteLoaded(name, loader, domain);
      if (!Origins.isJdks(loader) && integrations.loadFor(name)) {
        mayHaveMissedJdkClass = true;
      }
      List<HookPoint<?, ?>> named = table.named.get(name);
      ClassScan.Search search =
          inJdk ? new ClassScan.Search() : searchIn(name, loader, domain, bytes);
      // Nearly every class ends here.
      if (named == null && findsNothing(search)) {
        return null;
      }
      ClassReader reader = new ClassReader(bytes);
      ClassScan scan = new ClassScan(reader, table, origins.libraries, search);
      if (isLoading && loader != null && scan.wantsState()) {
        FieldAdder.giveState(loader, name);
      }
      scan.hasState = FieldAdder.gaveState(loader, name);
      byte[] woven = scan.members.isEmpty() ? null : weave(reader, scan);
      if (named != null) {
        reportUnmatched(named, scan);
      }
      if (inJdk && table.jdkClasses.contains(name.replace('/', '.'))) {
        wovenJdkClasses.put(name, scan);
      }
      if (woven != null) {
        wovenClasses.add(name.replace('/', '.'));
      }
      return woven;
    } catch (RuntimeException | LinkageError e) {
      problems.unwoven(name.replace('/', '.'), e);
      return null;
    }
  }

  private static boolean findsNothing(ClassScan.Search search) {
    return search.mentions == 0 && !search.readsCalls();
  }

  /** For a class of the host's that is loaded already. */
  boolean wouldChange(Class<?> type, LoadedFiles files) {
    String name = Type.getInternalName(type);
    try {
      byte[] file = files.of(type);
      if (file == null) {
        return true;
      }
      ClassScan.Search search =
          searchIn(name, type.getClassLoader(), type.getProtectionDomain(), file);
      return table.named.containsKey(name)
          || (!findsNothing(search)
              && !new ClassScan(new ClassReader(file), table, origins.libraries, search)
                  .members.isEmpty());
    } catch (IOException | RuntimeException unreadable) {
      // The JVM's own copy may be sound, and otherwise weaving that says so.
      return true;
    }
  }

  /** A pool may define its proxies of {@code Connection} in that interface's own loader. */
  static boolean isOfJdk(String internalName, @Nullable ClassLoader loader) {
    return Origins.isJdks(loader)
        && !internalName.startsWith("$Proxy", internalName.lastIndexOf('/') + 1);
  }

  private ClassScan.Search searchIn(
      String name, @Nullable ClassLoader loader, @Nullable ProtectionDomain domain, byte[] bytes) {
    ClassScan.Search search = new ClassScan.Search();
    search.mentions = table.constants.mentions(bytes);
    HookPoint<?, ?> taskRuns = table.taskRuns;
    if (taskRuns != null) {
      search.taskRuns =
          ((search.mentions & taskRuns.mention) != 0
                  && executors.isExecutor(new ClassReader(bytes)))
              || executors.isNestedInOne(name);
      search.mentions &= ~taskRuns.mention;
    }
    search.callSites =
        (search.mentions & table.callSiteMentions) != 0
            && origins.of(name.replace('/', '.'), loader, domain) == Origin.APPLICATION;
    search.listed = mayHaveListed(name, loader, domain);
    if (Origins.isTestCode(domain)) {
      runsTests = true;
      search.isFake = mayStandInForClient(new ClassReader(bytes));
    } else if (runsTests) {
      search.isUnderTest = origins.of(name.replace('/', '.'), loader, domain) == Origin.APPLICATION;
    }
    return search;
  }

  private static boolean mayStandInForClient(ClassReader type) {
    boolean may = mayBeClient(type.getSuperName());
    for (String implemented : type.getInterfaces()) {
      may |= mayBeClient(implemented);
    }
    return may;
  }

  private static boolean mayBeClient(@Nullable String type) {
    return type != null && (!type.startsWith("java/") || type.startsWith("java/net/http/"));
  }

  /** A library's own implementation of a listed method does real I/O, which is seen anyway. */
  private boolean mayHaveListed(
      String name, @Nullable ClassLoader loader, @Nullable ProtectionDomain domain) {
    HookPoint<?, ?> listed = table.listedMethods;
    if (listed == null || Origins.isJdks(loader)) {
      return false;
    }
    String className = name.replace('/', '.');
    return listed.lists(className, null) || origins.of(className, loader, domain) != Origin.LIBRARY;
  }

  private void reportUnmatched(List<HookPoint<?, ?>> points, ClassScan scan) {
    for (HookPoint<?, ?> point : points) {
      for (String method : point.methods) {
        if (point.required && !scan.wove(point, method)) {
          String ranges = origins.libraries.rangesFor(point.className);
          String reason =
              "this version has no such method or field"
                  + (ranges.isEmpty() ? "" : " (checked on " + ranges + ")");
          if (point.findsViolations) {
            problems.missingHook(point.describe(method), reason);
          } else {
            problems.missingFeature(point.describe(method), reason);
          }
        }
      }
    }
  }

  private byte[] weave(ClassReader reader, ClassScan scan) {
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          private int position;

          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            MethodVisitor code = super.visitMethod(access, name, descriptor, signature, exceptions);
            ClassScan.Member member = scan.memberAt(position++);
            return member == null ? code : weave(code, scan, member);
          }
        },
        ClassReader.EXPAND_FRAMES);
    return writer.toByteArray();
  }

  private MethodVisitor weave(MethodVisitor plain, ClassScan scan, ClassScan.Member member) {
    MethodVisitor code = plain;
    int slot = member.localSlots + member.points.size();
    for (HookPoint<?, ?> point : member.points) {
      code = new HookedMethod(code, scan, member, point, --slot);
    }
    if (member.hasListedCalls && table.listedCalls != null) {
      code =
          new HookedInterfaceCalls(
              code, table.listedCalls, member.localSlots + member.points.size());
    }
    if (member.hasCallsUnderTest && table.callsUnderTest != null) {
      code =
          new HookedInterfaceCalls(
              code, table.callsUnderTest, member.localSlots + member.points.size());
    }
    if (!member.redirects.isEmpty()) {
      code = new RedirectedCalls(code, member.redirects);
    }
    return member.hasCallSites ? new HookedCallSites(code, scan, member.name, table) : code;
  }
}
