package dev.txhound.instrument.probe;

import java.net.SocketAddress;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** What the probes of outbound calls know about one thread. */
public final class CallContext {
  /** The local end of the socket over which it last sent an HTTP request. */
  public @Nullable SocketAddress httpAddress;

  /** Inside a client's method that is ended as a whole. */
  public boolean inBlockingCall;

  /** Set while it blocks for a reactive stream, and true for as long as that lasts. */
  public @Nullable AtomicBoolean blocksForStream;

  CallContext() {}
}
