package dev.txhound.it.zombies;

import java.io.IOException;

/** What a test's server does with a request. If this throws, the status is 500. */
@FunctionalInterface
interface Handler {
  /** Ways to get ahead of the handler's end. */
  interface Reply {
    /** Sends all of a response of known length, and closes nothing. */
    void whole() throws IOException;

    /** Sends a response of unknown length, and closes it. */
    void closed() throws IOException;

    /** Sends the start of a response of unknown length. */
    void begun() throws IOException;
  }

  void handle(String path, Reply reply) throws Exception;
}
