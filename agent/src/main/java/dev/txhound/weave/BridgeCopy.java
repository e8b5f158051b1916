package dev.txhound.weave;

import dev.txhound.stack.Origins;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.util.function.Consumer;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.commons.ClassRemapper;
import net.bytebuddy.jar.asm.commons.SimpleRemapper;

/**
 * Defines the {@link Bridge} in {@code java.lang}. Unlike a longer boot class path, that prints no
 * warning and keeps class data sharing.
 */
final class BridgeCopy {
  static final String INTERNAL_NAME = Origins.BRIDGE.replace('.', '/');

  private BridgeCopy() {}

  /** Defines it, unless an earlier run of the agent has. */
  static void connect(Object hooks, Consumer<Throwable> faults)
      throws IOException, ReflectiveOperationException {
    Class<?> known = Class.forName(Object.class.getModule(), Origins.BRIDGE);
    Class<?> bridge = known != null ? known : define();
    set(bridge, "hooks", hooks);
    set(bridge, "faults", faults);
  }

  private static Class<?> define() throws IOException, ReflectiveOperationException {
    ClassWriter writer = new ClassWriter(0);
    try (InputStream in = BridgeCopy.class.getResourceAsStream("Bridge.class")) {
      ClassReader reader = new ClassReader(in);
      SimpleRemapper rename =
          new SimpleRemapper(Opcodes.ASM9, reader.getClassName(), INTERNAL_NAME);
      reader.accept(new ClassRemapper(writer, rename), 0);
    }
    return MethodHandles.privateLookupIn(Object.class, MethodHandles.lookup())
        .defineClass(writer.toByteArray());
  }

  private static void set(Class<?> bridge, String name, Object value)
      throws ReflectiveOperationException {
    Field field = bridge.getDeclaredField(name);
    field.setAccessible(true);
    field.set(null, value);
  }

  /** Emits the call of a hook whose two operands are on the stack; its answer replaces them. */
  static void callEnter(MethodVisitor code, int hook) {
    code.visitIntInsn(Opcodes.SIPUSH, hook);
    call(code, "enter", "(Ljava/lang/Object;Ljava/lang/Object;I)Ljava/lang/Object;");
  }

  static void call(MethodVisitor code, String method, String descriptor) {
    code.visitMethodInsn(Opcodes.INVOKESTATIC, INTERNAL_NAME, method, descriptor, false);
  }
}
