package dev.txhound.instrument.weave;

import dev.txhound.support.AddedField;
import dev.txhound.support.WeakIdentityMap;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.FieldVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/**
 * Adds each {@link AddedField} and {@link StateField}. The JVM lets no class change its fields, so
 * each later change of that class must add it again, even after the hooks are taken out.
 */
final class FieldAdder implements ClassFileTransformer {
  /** The internal names of the classes that have a {@link StateField}, by their loaders. */
  private static final WeakIdentityMap<Set<String>> withState = new WeakIdentityMap<>();

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] bytes) {
    return name == null ? null : addTo(loader, name, bytes, redefined == null);
  }

  static boolean hasAddedAny() {
    return !withState.isEmpty() || AddedField.ALL.stream().anyMatch(AddedField::isAdded);
  }

  /** The class is loading, and is to have a {@link StateField} from now on. */
  static void giveState(ClassLoader loader, String className) {
    withState.putIfAbsent(loader, ConcurrentHashMap.newKeySet()).add(className);
  }

  static boolean gaveState(@Nullable ClassLoader loader, String className) {
    Set<String> classes = withState.get(loader);
    return classes != null && classes.contains(className);
  }

  /** Null if it has nothing to add. */
  static byte @Nullable [] addTo(
      @Nullable ClassLoader loader, String className, byte[] bytes, boolean isLoading) {
    if (loader != null) {
      return gaveState(loader, className) ? addTo(bytes, StateField.NAME) : null;
    }
    byte[] changed = null;
    for (AddedField field : AddedField.ALL) {
      if (field.owner.equals(className) && (isLoading || field.isAdded())) {
        changed = addTo(changed == null ? bytes : changed, field.name);
        field.wasAdded();
      }
    }
    return changed;
  }

  private static byte[] addTo(byte[] bytes, String name) {
    ClassReader reader = new ClassReader(bytes);

    ClassWriter writer = new ClassWriter(reader, 0);
    // The fields must keep their order too. Other agents append theirs, before or after this runs,
    // and
    // may append this one as they find it in the loaded class.
    writer.visitField(
        Opcodes.ACC_PRIVATE | Opcodes.ACC_TRANSIENT | Opcodes.ACC_SYNTHETIC,
        name,
        "Ljava/lang/Object;",
        null,
        null);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public @Nullable FieldVisitor visitField(
              int access, String other, String type, String signature, Object value) {
            return other.equals(name)
                ? null
                : super.visitField(access, other, type, signature, value);
          }
        },
        0);
    return writer.toByteArray();
  }
}
