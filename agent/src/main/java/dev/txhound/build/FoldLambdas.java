package dev.txhound.build;

import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Handle;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/**
 * Folds the agent's lambdas into a few classes for each interface. The JVM would generate a class
 * for every lambda, and did so for nearly 200 of them before the host's {@code main}.
 */
public final class FoldLambdas {
  /** The JIT compiles a class's lambdas together, so a hot one should have few others beside it. */
  private static final int LAMBDAS_PER_CLASS = 16;

  private final List<FoldedClass> all = new ArrayList<>();
  private final Map<Type, FoldedClass> latestByInterface = new HashMap<>();

  private FoldLambdas() {}

  /** Changes the class files beneath a folder, and adds the folded classes to it. */
  public static void main(String[] args) throws IOException {
    Path root = Path.of(args[0]);
    List<Path> classFiles;
    try (Stream<Path> files = Files.walk(root)) {
      classFiles =
          files.filter(file -> file.toString().endsWith(".class")).sorted().collect(toList());
    }
    FoldLambdas folding = new FoldLambdas();
    for (Path file : classFiles) {
      ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
      new ClassReader(Files.readAllBytes(file)).accept(folding.new Owner(writer), 0);
      Files.write(file, writer.toByteArray());
    }
    for (FoldedClass folded : folding.all) {
      Path file = root.resolve(folded.name + ".class");
      Files.createDirectories(file.getParent());
      Files.write(file, folded.toBytes());
    }
  }

  private FoldedClass classFor(Type implemented, String method, Lambda lambda) {
    FoldedClass folded = latestByInterface.get(implemented);
    if (folded == null || folded.size() == LAMBDAS_PER_CLASS) {
      folded = new FoldedClass(implemented, all.size(), method, lambda.erased);
      latestByInterface.put(implemented, folded);
      all.add(folded);
    }
    return folded;
  }

  /** A class in whose source the lambdas stand. */
  private final class Owner extends ClassVisitor {
    private final List<Lambda> lambdas = new ArrayList<>();
    private String name = "";
    private boolean isInterface;

    Owner(ClassVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public void visit(
        int version, int access, String type, String signature, String base, String[] interfaces) {
      name = type;
      isInterface = (access & Opcodes.ACC_INTERFACE) != 0;
      // The folded classes are in a package of their own.
      super.visit(version, access | Opcodes.ACC_PUBLIC, type, signature, base, interfaces);
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String method, String type, String signature, String[] exceptions) {
      return new MethodVisitor(
          Opcodes.ASM9, super.visitMethod(access, method, type, signature, exceptions)) {
        // The JVM would parse and keep these for nothing.
        @Override
        public void visitLocalVariable(
            String local, String descriptor, String generics, Label start, Label end, int slot) {}

        @Override
        public void visitInvokeDynamicInsn(
            String implemented, String descriptor, Handle bootstrap, Object... arguments) {
          Lambda lambda =
              bootstrap.getName().equals("metafactory")
                  ? new Lambda(name, isInterface, lambdas.size(), descriptor, arguments)
                  : null;
          if (lambda == null || lambda.convertsPrimitives()) {
            super.visitInvokeDynamicInsn(implemented, descriptor, bootstrap, arguments);
          } else {
            lambdas.add(lambda);
            classFor(Type.getReturnType(descriptor), implemented, lambda).add(lambda, mv);
          }
        }
      };
    }

    @Override
    public void visitEnd() {
      lambdas.forEach(lambda -> lambda.writeEntry(cv));
      super.visitEnd();
    }
  }
}
