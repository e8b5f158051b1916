package dev.txhound.it.zombies;

import java.net.InetAddress;
import java.net.Socket;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import javax.net.SocketFactory;

/** A driver's socket factory. Once told to, it never makes another socket. */
public final class StallingSockets extends SocketFactory {
  static final CountDownLatch STALLED = new CountDownLatch(1);
  static volatile boolean stalls;

  @Override
  public Socket createSocket() {
    if (stalls) {
      STALLED.countDown();
      new CompletableFuture<>().join();
    }
    return new Socket();
  }

  @Override
  public Socket createSocket(String host, int port) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Socket createSocket(String host, int port, InetAddress local, int localPort) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Socket createSocket(InetAddress host, int port) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort) {
    throw new UnsupportedOperationException();
  }
}
