package dev.txhound.log;

import java.io.IOException;

/** Where the lines of a log go. One thread calls it. */
interface Destination {
  /** Whether the current part is full or gone, given what waits to be written to it. */
  boolean needsNewPart(int waitingBytes);

  void beginPart(int part);

  /** The last write to any file of another JVM that it has deleted to make room; zero if none. */
  default long deletedOthersUntilMillis() {
    return 0;
  }

  /** After a failure, the same bytes are given again, with any more behind them. */
  void write(byte[] lines) throws IOException;
}
