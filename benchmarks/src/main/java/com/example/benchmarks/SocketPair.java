package com.example.benchmarks;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Both ends of a connection on loopback, used by one thread, so that no scheduler is measured. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class SocketPair {
  private final byte[] buffer = new byte[1];
  private OutputStream out;
  private InputStream in;
  private Socket client;
  private Socket server;

  @Setup
  public void connect() throws IOException {
    try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      client = new Socket(listener.getInetAddress(), listener.getLocalPort());
      client.setTcpNoDelay(true);
      server = listener.accept();
    }
    out = client.getOutputStream();
    in = server.getInputStream();
  }

  int roundTrip() throws IOException {
    out.write(buffer, 0, 1);
    return in.read(buffer, 0, 1);
  }

  @TearDown
  public void close() throws IOException {
    client.close();
    server.close();
  }
}
