package dev.txhound.instrument.weave;

import dev.txhound.support.TaskField;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/**
 * Adds the {@link TaskField}. The JVM lets no class change its fields, so each later change of that
 * class must add it again, even after the hooks are taken out.
 */
final class FieldAdder implements ClassFileTransformer {
  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] bytes) {
    return loader == null && TaskField.OWNER.equals(name) ? addTo(bytes, redefined == null) : null;
  }

  static byte[] addTo(byte[] bytes, boolean isLoading) {
    ClassReader reader = new ClassReader(bytes);
    if ((!isLoading && !TaskField.isAdded) || new ClassOutline(reader).hasField(TaskField.NAME)) {
      return bytes;
    }
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(writer, 0);
    writer.visitField(
        Opcodes.ACC_PRIVATE | Opcodes.ACC_TRANSIENT | Opcodes.ACC_SYNTHETIC,
        TaskField.NAME,
        "Ljava/lang/Object;",
        null,
        null);
    byte[] changed = writer.toByteArray();
    TaskField.isAdded = true;
    return changed;
  }
}
