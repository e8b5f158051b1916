package dev.txhound.instrument.weave;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.txhound.analysis.stack.Origins;
import dev.txhound.support.IdleThreads;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.util.List;
import java.util.function.Consumer;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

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
    set(bridge, "idleThreads", IdleThreads.bySlot);
  }

  private static Class<?> define() throws IOException, ReflectiveOperationException {
    String classFile;
    try (InputStream in = BridgeCopy.class.getResourceAsStream("Bridge.class")) {
      classFile = new String(in.readAllBytes(), ISO_8859_1);
    }
    // Its name stands once in the class file, and ASM's remapper would load a dozen classes.
    String renamed =
        classFile.replace(
            asConstant(Type.getInternalName(Bridge.class)), asConstant(INTERNAL_NAME));
    for (String annotation : List.of("DontInline", "Hidden", "Stable")) {
      String ofJdk =
          annotation.equals("Hidden") && Runtime.version().feature() < 13
              ? "Ljava/lang/invoke/LambdaForm$"
              : "Ljdk/internal/vm/annotation/";
      renamed =
          renamed.replace(
              asConstant("Ldev/txhound/instrument/weave/" + annotation + ";"),
              asConstant(ofJdk + annotation + ";"));
    }
    return MethodHandles.privateLookupIn(Object.class, MethodHandles.lookup())
        .defineClass(renamed.getBytes(ISO_8859_1));
  }

  private static String asConstant(String name) {
    return "\0" + (char) name.length() + name;
  }

  private static void set(Class<?> bridge, String name, Object value)
      throws ReflectiveOperationException {
    Field field = bridge.getDeclaredField(name);
    field.setAccessible(true);
    field.set(null, value);
  }

  /** Emits the call of a hook whose two operands are on the stack; its answer replaces them. */
  static void callEnter(MethodVisitor code, HookPoint<?, ?> point) {
    code.visitIntInsn(Opcodes.SIPUSH, point.hook);
    call(code, entryOf(point), "(Ljava/lang/Object;Ljava/lang/Object;I)Ljava/lang/Object;");
  }

  private static String entryOf(HookPoint<?, ?> point) {
    if (point.skipsIdleThreads) {
      return point.isInlined ? "enterInlinedUnlessIdle" : "enterUnlessIdle";
    }
    return point.isInJdk() && !point.isInlined ? "enterApart" : "enter";
  }

  static void call(MethodVisitor code, String method, String descriptor) {
    code.visitMethodInsn(Opcodes.INVOKESTATIC, INTERNAL_NAME, method, descriptor, false);
  }
}
