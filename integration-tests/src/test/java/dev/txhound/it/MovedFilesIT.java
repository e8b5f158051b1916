package dev.txhound.it;

import static dev.txhound.it.support.Db.inTransaction;
import static dev.txhound.it.support.Run.FILE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.ShortClassPath;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A move is a rename, unless it crosses to another device and so copies. */
@Tag("jdk")
@ShortClassPath
class MovedFilesIT {
  private static final Path MEMORY = Path.of("/dev/shm");

  private static Run move(Path to) throws Exception {
    String target = to.toString();
    return Jvm.withAgent("mode=block")
        .run(
            () -> {
              Path upload = Files.writeString(Path.of("upload.pdf"), "paid");
              inTransaction(
                  Db.Kind.H2.connect(),
                  () -> Files.move(upload, Path.of(target), StandardCopyOption.REPLACE_EXISTING));
            });
  }

  @Test
  void aRenameIsNoFinding() throws Exception {
    move(Path.of("stored.pdf")).assertClean();
  }

  @Test
  void aMoveToAnotherDeviceIsRecordedAndCompleted() throws Exception {
    assumeTrue(
        Files.isWritable(MEMORY)
            && !Files.getFileStore(MEMORY).equals(Files.getFileStore(Path.of("."))));
    Path stored = Files.createTempFile(MEMORY, "stored", ".pdf");
    try {
      assertThat(move(stored).onlyFinding(FILE).get("blocked").asInt()).isZero();
      assertThat(stored).hasContent("paid");
    } finally {
      Files.deleteIfExists(stored);
    }
  }
}
