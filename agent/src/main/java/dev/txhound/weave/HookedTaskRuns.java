package dev.txhound.weave;

import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/** Sends an executor's calls of {@code Runnable.run} through the bridge. */
final class HookedTaskRuns extends MethodVisitor {
  private final int hook;

  HookedTaskRuns(MethodVisitor next, int hook) {
    super(Opcodes.ASM9, next);
    this.hook = hook;
  }

  static boolean isHooked(int opcode, String type, String method) {
    return opcode == Opcodes.INVOKEINTERFACE
        && type.equals("java/lang/Runnable")
        && method.equals("run");
  }

  @Override
  public void visitMethodInsn(
      int opcode, String type, String name, String descriptor, boolean onInterface) {
    if (isHooked(opcode, type, name)) {
      super.visitIntInsn(Opcodes.SIPUSH, hook);
      BridgeCopy.call(mv, "run", "(Ljava/lang/Runnable;I)V");
    } else {
      super.visitMethodInsn(opcode, type, name, descriptor, onInterface);
    }
  }

  @Override
  public void visitMaxs(int stackSlots, int localSlots) {
    super.visitMaxs(stackSlots + 1, localSlots);
  }
}
