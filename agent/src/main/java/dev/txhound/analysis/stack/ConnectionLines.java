package dev.txhound.analysis.stack;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** Reads from class files on which lines a method has got a connection and not yet closed it. */
public final class ConnectionLines {
  private static final class Lines {
    final NavigableSet<Integer> all = new TreeSet<>();
    final NavigableSet<Integer> gets = new TreeSet<>();
    final NavigableSet<Integer> closes = new TreeSet<>();
  }

  /** Keyed by class and method name, with one entry for each overload. */
  private final Map<String, List<Lines>> methods = new HashMap<>();

  public void read(Class<?> type) {
    ClassFiles.visit(
        type.getClassLoader(),
        type.getName(),
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            return new Scan(type.getName() + "." + name);
          }
        });
  }

  /**
   * The line on which a frame got the connection that it still has, or null. A frame without a line
   * may have any of its method's.
   */
  public @Nullable StackTraceElement borrowOf(StackTraceElement frame) {
    int line = frame.getLineNumber();
    for (Lines method :
        methods.getOrDefault(frame.getClassName() + "." + frame.getMethodName(), List.of())) {
      Integer got = method.gets.lower(line < 0 ? Integer.MAX_VALUE : line);
      if (got != null
          && (line < 0
              || (method.all.contains(line)
                  && method.closes.subSet(got, false, line, false).isEmpty()))) {
        return new StackTraceElement(
            frame.getClassName(), frame.getMethodName(), frame.getFileName(), got);
      }
    }
    return null;
  }

  private final class Scan extends MethodVisitor {
    private final String method;
    private final Lines lines = new Lines();
    private int line;

    Scan(String method) {
      super(Opcodes.ASM9);
      this.method = method;
    }

    @Override
    public void visitLineNumber(int number, Label start) {
      line = number;
      lines.all.add(number);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean onInterface) {
      if (descriptor.endsWith(")Ljava/sql/Connection;")) {
        lines.gets.add(line);
      } else if (owner.equals("java/sql/Connection")
          ? name.equals("close")
          : name.matches("close.*|release.*") && descriptor.startsWith("(Ljava/sql/Connection;")) {
        lines.closes.add(line);
      }
    }

    @Override
    public void visitEnd() {
      if (!lines.gets.isEmpty()) {
        methods.computeIfAbsent(method, first -> new ArrayList<>()).add(lines);
      }
    }
  }
}
