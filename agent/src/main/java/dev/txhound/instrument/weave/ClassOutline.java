package dev.txhound.instrument.weave;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/**
 * The fields and methods of a class file, read without ASM's visitors. Visiting every method of
 * every driver class makes the JIT compile ASM, which costs the host half a second of CPU.
 */
final class ClassOutline {
  /** A field or a method. */
  final class Declaration {
    final int access;
    final String name;
    private final int offset;

    private Declaration(int offset) {
      this.offset = offset;
      this.access = reader.readUnsignedShort(offset);
      this.name = reader.readUTF8(offset + 2, buffer);
    }

    String descriptor() {
      return reader.readUTF8(offset + 4, buffer);
    }

    boolean declaresExceptions() {
      return find("Exceptions", offset + ATTRIBUTES_OF_MEMBER) > 0;
    }

    /** Of a method that has code. */
    int localSlots() {
      return reader.readUnsignedShort(find("Code", offset + ATTRIBUTES_OF_MEMBER) + 2);
    }

    /** Of a method that has code. It goes by the bytes alone, and so may err towards yes. */
    boolean mayCall(BitSet references) {
      int code = find("Code", offset + ATTRIBUTES_OF_MEMBER);
      for (int at = code + 8, end = at + reader.readInt(code + 4) - 2; at < end; at++) {
        int opcode = reader.readByte(at);
        if (opcode >= Opcodes.INVOKEVIRTUAL
            && opcode <= Opcodes.INVOKEINTERFACE
            && references.get(reader.readUnsignedShort(at + 1))) {
          return true;
        }
      }
      return false;
    }

    /** Of a method that has code; zero if it has no line numbers. */
    int firstLine() {
      int code = find("Code", offset + ATTRIBUTES_OF_MEMBER);
      int handlers = code + 8 + reader.readInt(code + 4);
      int lines = find("LineNumberTable", handlers + 2 + 8 * reader.readUnsignedShort(handlers));
      return lines == 0 || reader.readUnsignedShort(lines) == 0
          ? 0
          : reader.readUnsignedShort(lines + 4);
    }
  }

  // Offsets are those of chapter 4 of the JVM specification.
  private static final int ATTRIBUTES_OF_MEMBER = 6;
  private static final int ATTRIBUTE_HEAD = 6;
  private static final int METHOD_REFERENCE = 10;
  private static final int INTERFACE_METHOD_REFERENCE = 11;

  final List<Declaration> fields = new ArrayList<>();
  final List<Declaration> methods = new ArrayList<>();
  final @Nullable String sourceFile;
  private final Set<String> methodNames = new HashSet<>();
  private final ClassReader reader;
  private final char[] buffer;

  ClassOutline(ClassReader reader) {
    this.reader = reader;
    this.buffer = new char[reader.getMaxStringLength()];
    int interfaces = reader.header + 6;
    int attributes =
        readInto(
            methods, readInto(fields, interfaces + 2 + 2 * reader.readUnsignedShort(interfaces)));
    for (int i = 0; i < methods.size(); i++) {
      methodNames.add(methods.get(i).name);
    }
    int source = find("SourceFile", attributes);
    this.sourceFile = source == 0 ? null : reader.readUTF8(source, buffer);
  }

  boolean hasMethod(String... anyOf) {
    for (String name : anyOf) {
      if (methodNames.contains(name)) {
        return true;
      }
    }
    return false;
  }

  /** The numbers of the constants that refer to a method of one of these names. */
  BitSet referencesTo(List<String> names) {
    BitSet references = new BitSet();
    for (int number = 1; number < reader.getItemCount(); number++) {
      int item = reader.getItem(number);
      int tag = item == 0 ? 0 : reader.readByte(item - 1);
      if ((tag == METHOD_REFERENCE || tag == INTERFACE_METHOD_REFERENCE)
          && names.contains(
              reader.readUTF8(reader.getItem(reader.readUnsignedShort(item + 2)), buffer))) {
        references.set(number);
      }
    }
    return references;
  }

  /** Returns the offset behind the table. */
  private int readInto(List<Declaration> declarations, int table) {
    int offset = table + 2;
    for (int left = reader.readUnsignedShort(table); left > 0; left--) {
      declarations.add(new Declaration(offset));
      int attributes = reader.readUnsignedShort(offset + ATTRIBUTES_OF_MEMBER);
      for (offset += ATTRIBUTES_OF_MEMBER + 2; attributes > 0; attributes--) {
        offset += ATTRIBUTE_HEAD + reader.readInt(offset + 2);
      }
    }
    return offset;
  }

  /** The offset of an attribute's content, or zero. */
  private int find(String attribute, int table) {
    int offset = table + 2;
    for (int left = reader.readUnsignedShort(table); left > 0; left--) {
      if (reader.readUTF8(offset, buffer).equals(attribute)) {
        return offset + ATTRIBUTE_HEAD;
      }
      offset += ATTRIBUTE_HEAD + reader.readInt(offset + 2);
    }
    return 0;
  }
}
