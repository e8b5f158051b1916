package dev.txhound.instrument.weave;

import java.util.List;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/** Sends calls to their {@link StandIn}s. */
final class RedirectedCalls extends MethodVisitor {
  private final List<HookPoint<?, ?>> points;

  RedirectedCalls(MethodVisitor next, List<HookPoint<?, ?>> points) {
    super(Opcodes.ASM9, next);
    this.points = points;
  }

  @Override
  public void visitMethodInsn(
      int opcode, String type, String name, String descriptor, boolean onInterface) {
    for (HookPoint<?, ?> point : points) {
      for (StandIn standIn : point.standIns) {
        if (standIn.replaces(opcode, type, name, descriptor)) {
          super.visitIntInsn(Opcodes.SIPUSH, point.hook);
          BridgeCopy.call(mv, standIn.bridgeMethod, standIn.bridgeDescriptor);
          return;
        }
      }
    }
    super.visitMethodInsn(opcode, type, name, descriptor, onInterface);
  }

  @Override
  public void visitMaxs(int stackSlots, int localSlots) {
    super.visitMaxs(stackSlots + 1, localSlots);
  }
}
