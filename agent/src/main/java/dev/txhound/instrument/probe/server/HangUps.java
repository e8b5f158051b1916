package dev.txhound.instrument.probe.server;

import dev.txhound.support.reflect.FieldReader;
import java.io.FileDescriptor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.channels.Channel;
import org.jspecify.annotations.Nullable;

/** Asks the kernel whether a socket's peer has closed it, without reading or writing a byte. */
final class HangUps {
  private static final int POLLIN = 0x1;
  private static final int POLLRDHUP = 0x2000;
  private static final int CONFIRMATIONS = 3;
  private static final FieldReader DESCRIPTOR = new FieldReader("fd");

  private final String system = System.getProperty("os.name", "");

  /** Only the watch's thread calls this. */
  boolean hasHungUp(@Nullable Object socket) throws ReflectiveOperationException {
    Object descriptor = socket instanceof Channel ? DESCRIPTOR.read(socket) : null;
    if (socket == null || descriptor == null) {
      return false;
    }
    boolean hungUp;
    try {
      hungUp = system.equals("Linux") ? poll(descriptor, POLLRDHUP) : isAtEnd(descriptor);
    } catch (InvocationTargetException closedMeanwhile) {
      hungUp = false;
    }
    // Last, since the descriptor of a closed channel may be another's by now.
    return hungUp || !((Channel) socket).isOpen();
  }

  /** Errors and a full hang-up are reported whatever is asked for. */
  private static boolean poll(Object descriptor, int events) throws ReflectiveOperationException {
    Method poll = net().getDeclaredMethod("poll", FileDescriptor.class, int.class, long.class);
    poll.setAccessible(true);
    return (Integer) poll.invoke(null, descriptor, events, 0L) > 0;
  }

  /**
   * Readable with nothing to read. Asked several times, as the server may have just taken the
   * bytes.
   */
  private boolean isAtEnd(Object descriptor) throws ReflectiveOperationException {
    if (Runtime.version().feature() < 17 || system.startsWith("Windows")) {
      return false;
    }
    Method available = net().getDeclaredMethod("available", FileDescriptor.class);
    available.setAccessible(true);
    for (int i = 0; i < CONFIRMATIONS; i++) {
      if (!poll(descriptor, POLLIN) || (Integer) available.invoke(null, descriptor) > 0) {
        return false;
      }
    }
    return true;
  }

  private static Class<?> net() throws ClassNotFoundException {
    return Class.forName("sun.nio.ch.Net");
  }
}
