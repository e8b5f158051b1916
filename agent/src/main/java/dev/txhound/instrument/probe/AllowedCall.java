package dev.txhound.instrument.probe;

import dev.txhound.analysis.stack.Frame;
import dev.txhound.analysis.stack.Origins;
import dev.txhound.analysis.stack.Stacks;
import dev.txhound.support.library.Packages;
import dev.txhound.support.library.Role;
import dev.txhound.watch.targets.Target;
import org.jspecify.annotations.Nullable;

/**
 * A client's running call to an allowed target. That covers the client's own way there, as through
 * a proxy, and no call that an interceptor makes meanwhile. The nearest frames tell the two apart.
 */
public final class AllowedCall {
  private final Stacks stacks;
  private final String client;
  private final String library;
  private final Target target;

  /** The client is the class of the hooked method. */
  public AllowedCall(Stacks stacks, String client, Target target) {
    this.stacks = stacks;
    this.client = client;
    this.library = Packages.root(client);
    this.target = target;
  }

  /**
   * Whether the step that the calling thread is taking is part of it.
   *
   * @param otherClient null for a step of the JDK's
   */
  public boolean covers(Target other, @Nullable String otherClient) {
    return other.sequenceKey().equals(target.sequenceKey())
        || (!client.equals(otherClient) && isAtWork());
  }

  /** Whether the calling thread is running the client's code, and not code that this has called. */
  boolean isAtWork() {
    Origins origins = stacks.origins();
    return stacks
        .nearest(
            frame ->
                isClients(frame)
                    || origins.isSurelyOwn(frame.type())
                    || frame.has(Role.HTTP_CLIENT))
        .map(this::isClients)
        .orElse(true);
  }

  private boolean isClients(Frame frame) {
    return Packages.root(frame.className()).equals(library);
  }
}
