package dev.txhound.analysis.classfile;

import java.util.HashMap;
import java.util.Map;
import net.bytebuddy.jar.asm.AnnotationVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/** A class or a method, with the annotations that its file has kept. */
public abstract class Annotated {
  /** By name. Of the elements only texts and the names of enum constants are kept. */
  public final Map<String, Map<String, String>> annotations = new HashMap<>(2);

  int access;

  Annotated() {}

  final boolean is(int flags) {
    return (access & flags) != 0;
  }

  final AnnotationVisitor annotate(String descriptor) {
    Map<String, String> elements = new HashMap<>(2);
    annotations.put(Type.getType(descriptor).getClassName(), elements);
    return new AnnotationVisitor(Opcodes.ASM9) {
      @Override
      public void visit(String name, Object value) {
        if (value instanceof String) {
          elements.put(name, (String) value);
        }
      }

      @Override
      public void visitEnum(String name, String type, String constant) {
        elements.put(name, constant);
      }
    };
  }
}
