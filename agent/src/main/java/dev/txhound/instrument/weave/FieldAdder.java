package dev.txhound.instrument.weave;

import dev.txhound.support.AddedField;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/**
 * Adds each {@link AddedField}. The JVM lets no class change its fields, so each later change of
 * that class must add it again, even after the hooks are taken out.
 */
final class FieldAdder implements ClassFileTransformer {
  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] bytes) {
    return loader == null && name != null ? addTo(name, bytes, redefined == null) : null;
  }

  static boolean hasAddedAny() {
    return AddedField.ALL.stream().anyMatch(AddedField::isAdded);
  }

  /** Null if it has nothing to add. */
  static byte @Nullable [] addTo(String className, byte[] bytes, boolean isLoading) {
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
    if (new ClassOutline(reader).hasField(name)) {
      return bytes;
    }
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(writer, 0);
    writer.visitField(
        Opcodes.ACC_PRIVATE | Opcodes.ACC_TRANSIENT | Opcodes.ACC_SYNTHETIC,
        name,
        "Ljava/lang/Object;",
        null,
        null);
    return writer.toByteArray();
  }
}
