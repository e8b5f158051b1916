package dev.txhound.instrument.integration.netty;

import dev.txhound.instrument.probe.server.Server;
import dev.txhound.support.reflect.FieldReader;
import dev.txhound.support.reflect.Getters;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/**
 * Any server that is built on Netty. It only has to say which of Netty's channels a request came
 * on.
 */
public abstract class NettyServer implements Server {
  private static final FieldReader JDK_CHANNEL = new FieldReader("ch");
  private static final FieldReader PARENT = new FieldReader("parent");

  /** The connection, or under HTTP/2 perhaps its stream. Any thread calls this. */
  protected abstract @Nullable Object nettyChannel(Object exchange)
      throws ReflectiveOperationException;

  /**
   * Most of these servers stop reading while a request is served, so Netty itself would not notice.
   */
  @Override
  public final @Nullable Object channel(Object exchange) throws ReflectiveOperationException {
    Object channel = nettyChannel(exchange);
    while (channel != null && !JDK_CHANNEL.existsIn(channel)) {
      channel = PARENT.existsIn(channel) ? PARENT.read(channel) : null;
    }
    Object socket = JDK_CHANNEL.read(channel);
    return socket instanceof SocketChannel ? socket : null;
  }

  /** A native transport is told of a hang-up, and a stream is closed by its reset. */
  @Override
  public boolean isReset(Object exchange) throws ReflectiveOperationException {
    Object channel = nettyChannel(exchange);
    return channel != null && !Getters.is(channel, "isActive");
  }
}
