package dev.txhound.it.zombies;

import java.io.IOException;
import java.io.OutputStream;

/** A reply on any server that has an output stream. */
final class StreamReply implements Handler.Reply {
  /** Sends the head, and returns the stream of the body. A length of -1 is unknown. */
  @FunctionalInterface
  interface Opener {
    OutputStream open(int status, int length) throws IOException;
  }

  private final Opener opener;
  private OutputStream body;

  private StreamReply(Opener opener) {
    this.opener = opener;
  }

  /** Runs a handler, and answers unless that has. */
  static void serve(Handler handler, String path, Opener opener) throws IOException {
    StreamReply reply = new StreamReply(opener);
    int status = 200;
    try {
      handler.handle(path, reply);
    } catch (Exception e) {
      status = 500;
    }
    if (reply.body == null) {
      reply.send(status, 1);
    }
    reply.body.close();
  }

  private void send(int status, int length) throws IOException {
    body = opener.open(status, length);
    body.write('.');
    body.flush();
  }

  @Override
  public void whole() throws IOException {
    send(200, 1);
  }

  @Override
  public void closed() throws IOException {
    begun();
    body.close();
  }

  @Override
  public void begun() throws IOException {
    send(200, -1);
  }
}
