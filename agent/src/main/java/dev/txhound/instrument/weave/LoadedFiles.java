package dev.txhound.instrument.weave;

import dev.txhound.analysis.classfile.ClassFiles;
import dev.txhound.analysis.stack.Origins;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.security.ProtectionDomain;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/**
 * Reads the files of thousands of loaded classes. It goes straight to each one's jar, where a class
 * loader would try all jars in turn.
 */
final class LoadedFiles implements Closeable {
  private final Map<ProtectionDomain, Optional<JarFile>> jars = new HashMap<>();

  /** Null for a class that has no file. */
  byte @Nullable [] of(Class<?> type) throws IOException {
    Optional<JarFile> jar = jars.get(type.getProtectionDomain());
    if (jar == null) {
      File location = Origins.locationOf(type);
      jar =
          location != null && location.isFile()
              ? Optional.of(new JarFile(location, false, JarFile.OPEN_READ, Runtime.version()))
              : Optional.empty();
      jars.put(type.getProtectionDomain(), jar);
    }
    JarEntry entry =
        jar.map(open -> open.getJarEntry(Type.getInternalName(type) + ".class")).orElse(null);
    if (entry == null) {
      return ClassFiles.bytesOf(type.getClassLoader(), type.getName());
    }
    try (InputStream in = jar.orElseThrow().getInputStream(entry)) {
      return in.readNBytes((int) entry.getSize());
    }
  }

  @Override
  public void close() throws IOException {
    for (Optional<JarFile> jar : jars.values()) {
      if (jar.isPresent()) {
        jar.get().close();
      }
    }
  }
}
