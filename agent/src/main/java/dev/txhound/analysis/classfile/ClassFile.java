package dev.txhound.analysis.classfile;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import net.bytebuddy.jar.asm.AnnotationVisitor;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** One class, without its code until that is asked for. Names have dots. */
public final class ClassFile extends Annotated {
  public final String name;

  /** Its superclass, and then its interfaces. */
  public final List<String> supertypes = new ArrayList<>(2);

  public @Nullable String sourceFile;

  /** As JSR 45 has it. Empty for most. */
  public String sourceMap = "";

  /** Whether it is anonymous or local, and so stands for a lambda. */
  public boolean isLocal;

  private final Map<String, List<MethodInfo>> methods = new LinkedHashMap<>();
  private final Supplier<byte @Nullable []> bytesAgain;
  private volatile boolean hasCode;

  /**
   * Reads a class.
   *
   * @param bytesAgain spares keeping the bytes of a class whose code is never needed
   * @throws RuntimeException if it is damaged, or newer than the reader
   */
  public ClassFile(byte[] bytes, Supplier<byte @Nullable []> bytesAgain) {
    ClassReader reader = new ClassReader(bytes);
    if (reader.readInt(0) != 0xCAFEBABE) {
      throw new IllegalArgumentException("not a class file");
    }
    this.bytesAgain = bytesAgain;
    this.name = dotted(reader.getClassName());
    this.access = reader.getAccess();
    if (reader.getSuperName() != null) {
      supertypes.add(dotted(reader.getSuperName()));
    }
    for (String implemented : reader.getInterfaces()) {
      supertypes.add(dotted(implemented));
    }
    reader.accept(new Outline(), ClassReader.SKIP_CODE);
  }

  /**
   * Reads only the name of a class, for whichever Java.
   *
   * @throws RuntimeException if it is damaged
   */
  public static String nameIn(byte[] bytes) {
    byte[] withoutVersion = bytes.clone();
    Arrays.fill(withoutVersion, 4, 8, (byte) 0);
    return dotted(new ClassReader(withoutVersion).getClassName());
  }

  static String dotted(String internalName) {
    return internalName.replace('/', '.');
  }

  public boolean isInterface() {
    return is(Opcodes.ACC_INTERFACE);
  }

  public boolean isAbstract() {
    return is(Opcodes.ACC_ABSTRACT);
  }

  public List<MethodInfo> methods() {
    List<MethodInfo> all = new ArrayList<>();
    methods.values().forEach(all::addAll);
    return all;
  }

  public List<MethodInfo> methodsNamed(String method) {
    return methods.getOrDefault(method, List.of());
  }

  public @Nullable MethodInfo method(String method, String descriptor) {
    for (MethodInfo overload : methodsNamed(method)) {
      if (overload.descriptor.equals(descriptor)) {
        return overload;
      }
    }
    return null;
  }

  /**
   * Racy: two threads may both read it.
   *
   * @throws RuntimeException if it is damaged
   */
  public void readCode() {
    byte[] bytes = hasCode ? null : bytesAgain.get();
    if (bytes != null) {
      new ClassReader(bytes).accept(new Bodies(), ClassReader.SKIP_FRAMES);
    }
    hasCode = true;
  }

  private final class Outline extends ClassVisitor {
    Outline() {
      super(Opcodes.ASM9);
    }

    @Override
    public void visitSource(@Nullable String source, @Nullable String debug) {
      sourceFile = source;
      sourceMap = Objects.toString(debug, "");
    }

    @Override
    public void visitOuterClass(String owner, @Nullable String method, @Nullable String type) {
      isLocal = true;
    }

    @Override
    public AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
      return annotate(descriptor);
    }

    @Override
    public MethodVisitor visitMethod(
        int flags, String method, String descriptor, String signature, String[] exceptions) {
      MethodInfo made = new MethodInfo(ClassFile.this, flags, method, descriptor);
      methods.computeIfAbsent(method, first -> new ArrayList<>(1)).add(made);
      return new MethodVisitor(Opcodes.ASM9) {
        @Override
        public AnnotationVisitor visitAnnotation(String type, boolean visible) {
          return made.annotate(type);
        }
      };
    }
  }

  private final class Bodies extends ClassVisitor {
    Bodies() {
      super(Opcodes.ASM9);
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
        int flags, String method, String descriptor, String signature, String[] exceptions) {
      MethodInfo known = method(method, descriptor);
      return known == null || !known.hasBody() ? null : new BodyReader(known);
    }
  }
}
