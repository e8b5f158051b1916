package dev.txhound.instrument.weave;

import dev.txhound.analysis.stack.CallingLines;
import dev.txhound.support.Site;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/** Tells a hook which line is about to make a call, at a fraction of the cost of a stack walk. */
final class HookedCallSites extends MethodVisitor {
  private final ClassScan owner;
  private final String methodName;
  private final HookTable table;
  private int line = -1;

  HookedCallSites(MethodVisitor next, ClassScan owner, String methodName, HookTable table) {
    super(Opcodes.ASM9, next);
    this.owner = owner;
    this.methodName = methodName;
    this.table = table;
  }

  @Override
  public void visitLineNumber(int number, Label start) {
    line = number;
    super.visitLineNumber(number, start);
  }

  @Override
  public void visitMethodInsn(
      int opcode, String type, String name, String descriptor, boolean onInterface) {
    HookPoint<?, ?> point = table.pointBefore(opcode, type, name, descriptor);
    if (point != null) {
      copyReceiver(descriptor);
      Site site = new Site(owner.name.replace('/', '.'), methodName, owner.sourceFile, line);
      super.visitLdcInsn(CallingLines.numberOf(site));
      super.visitMethodInsn(
          Opcodes.INVOKESTATIC, "java/lang/Integer", "valueOf", "(I)Ljava/lang/Integer;", false);
      BridgeCopy.callEnter(mv, point);
      super.visitInsn(Opcodes.POP);
    }
    super.visitMethodInsn(opcode, type, name, descriptor, onInterface);
  }

  private void copyReceiver(String descriptor) {
    if (descriptor.startsWith("()")) {
      super.visitInsn(Opcodes.DUP);
    } else {
      super.visitInsn(Opcodes.DUP2);
      super.visitInsn(Opcodes.POP);
    }
  }

  @Override
  public void visitMaxs(int stackSlots, int localSlots) {
    super.visitMaxs(stackSlots + 3, localSlots);
  }
}
