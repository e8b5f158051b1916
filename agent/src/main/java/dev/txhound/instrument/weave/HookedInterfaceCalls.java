package dev.txhound.instrument.weave;

import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/** Shows a hook the receiver of each call of an interface's method that its point is for. */
final class HookedInterfaceCalls extends MethodVisitor {
  private final HookPoint<?, ?> point;
  private final int firstFreeSlot;
  private int slotsUsed;

  HookedInterfaceCalls(MethodVisitor next, HookPoint<?, ?> point, int firstFreeSlot) {
    super(Opcodes.ASM9, next);
    this.point = point;
    this.firstFreeSlot = firstFreeSlot;
  }

  static boolean isHooked(@Nullable HookPoint<?, ?> point, int opcode, String type, String method) {
    if (point == null || opcode != Opcodes.INVOKEINTERFACE) {
      return false;
    }
    // Under a wildcard every call of a List would be hooked, and none of the JDK's is a gateway.
    return point.kind == HookPoint.Kind.CALLS_UNDER_TEST
        ? !type.startsWith("java/")
        : point.lists(type.startsWith("java/") ? type.replace('/', '.') : null, method);
  }

  @Override
  public void visitMethodInsn(
      int opcode, String type, String name, String descriptor, boolean onInterface) {
    if (isHooked(point, opcode, type, name)) {
      // The receiver lies beneath the arguments, which wait in new local variables meanwhile.
      Type[] arguments = Type.getArgumentTypes(descriptor);
      int slot = firstFreeSlot;
      for (int i = arguments.length - 1; i >= 0; i--) {
        super.visitVarInsn(arguments[i].getOpcode(Opcodes.ISTORE), slot);
        slot += arguments[i].getSize();
      }
      slotsUsed = Math.max(slotsUsed, slot);
      super.visitInsn(Opcodes.DUP);
      super.visitLdcInsn(name.concat(descriptor));
      BridgeCopy.callEnter(mv, point);
      super.visitInsn(Opcodes.POP);
      for (Type argument : arguments) {
        slot -= argument.getSize();
        super.visitVarInsn(argument.getOpcode(Opcodes.ILOAD), slot);
      }
    }
    super.visitMethodInsn(opcode, type, name, descriptor, onInterface);
  }

  @Override
  public void visitMaxs(int stackSlots, int localSlots) {
    super.visitMaxs(stackSlots + 3, Math.max(localSlots, slotsUsed));
  }
}
