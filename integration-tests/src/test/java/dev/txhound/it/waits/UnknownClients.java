package dev.txhound.it.waits;

import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.it.support.Scenario;
import dev.txhound.it.support.Steps;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousSocketChannel;
import java.nio.channels.CompletionHandler;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Clients that no integration knows. Each sends a byte to an echo, and its own thread reads the
 * answer.
 */
final class UnknownClients {
  private UnknownClients() {}

  /** One thread asks and listens in turn. */
  static Ways.Waker multiplexer(int port) throws IOException {
    BlockingQueue<Runnable> requests = new LinkedBlockingQueue<>();
    Socket socket = new Socket(Steps.LOOPBACK, port);
    forever(
        () -> {
          Runnable answered = requests.take();
          Steps.echo(socket, "?");
          answered.run();
        });
    return requests::add;
  }

  /** The same, but it takes all the requests that there are, and asks once for them. */
  static Ways.Waker batching(int port) throws IOException {
    BlockingQueue<Runnable> requests = new LinkedBlockingQueue<>();
    Socket socket = new Socket(Steps.LOOPBACK, port);
    forever(
        () -> {
          List<Runnable> batch = new ArrayList<>();
          if (requests.drainTo(batch) == 0) {
            Thread.sleep(1);
            return;
          }
          Steps.echo(socket, "?");
          batch.forEach(Runnable::run);
        });
    return requests::add;
  }

  /** Its thread waits for requests on a monitor. */
  static Ways.Waker notified(int port) throws Exception {
    Deque<Runnable> requests = new ArrayDeque<>();
    AtomicBoolean isIdle = new AtomicBoolean();
    Socket socket = new Socket(Steps.LOOPBACK, port);
    forever(
        () -> {
          Runnable answered;
          synchronized (requests) {
            while (requests.isEmpty()) {
              isIdle.set(true);
              requests.wait();
            }
            answered = requests.remove();
          }
          Steps.echo(socket, "?");
          answered.run();
        });
    return wake -> {
      Steps.await(() -> isIdle.getAndSet(false));
      synchronized (requests) {
        requests.add(wake);
        requests.notifyAll();
      }
    };
  }

  /** One thread asks, one listens, and a third runs the callbacks. */
  static Ways.Waker pipeline(int port) throws IOException {
    BlockingQueue<Runnable> requests = new LinkedBlockingQueue<>();
    BlockingQueue<Runnable> unanswered = new LinkedBlockingQueue<>();
    BlockingQueue<Runnable> answered = new LinkedBlockingQueue<>();
    Socket socket = new Socket(Steps.LOOPBACK, port);
    forever(
        () -> {
          unanswered.add(requests.take());
          socket.getOutputStream().write('?');
        });
    forever(
        () -> {
          assertThat(socket.getInputStream().read()).isEqualTo('?');
          answered.add(unanswered.take());
        });
    forever(() -> answered.take().run());
    return requests::add;
  }

  /** The JDK's pool completes its reads, and hands each callback to an executor. */
  static Ways.Waker asynchronous(int port, Executor callbacks) throws Exception {
    BlockingQueue<Runnable> requests = new LinkedBlockingQueue<>();
    AsynchronousSocketChannel channel = AsynchronousSocketChannel.open();
    channel.connect(new InetSocketAddress(Steps.LOOPBACK, port)).get();
    forever(
        () -> {
          channel.read(
              ByteBuffer.allocate(1),
              requests.take(),
              new CompletionHandler<Integer, Runnable>() {
                @Override
                public void completed(Integer bytes, Runnable answered) {
                  callbacks.execute(answered);
                }

                @Override
                public void failed(Throwable failure, Runnable answered) {
                  throw new IllegalStateException(failure);
                }
              });
          channel.write(ByteBuffer.wrap(new byte[1])).get();
        });
    return requests::add;
  }

  static void forever(Scenario step) {
    Future<Void> unused =
        Steps.inBackground(
            () -> {
              while (true) {
                step.run();
              }
            });
  }
}
