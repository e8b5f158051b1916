package dev.txhound.probe;

import dev.txhound.library.Packages;
import dev.txhound.library.Role;
import dev.txhound.stack.Origins;
import dev.txhound.stack.Stacks;
import dev.txhound.targets.Target;
import java.lang.StackWalker.StackFrame;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A client's running call to an allowed target. That covers the client's own way there, as through
 * a proxy, and no call that an interceptor makes meanwhile. The nearest frames tell the two apart.
 */
public final class AllowedCall {
  private final Stacks stacks;
  private final Class<?> client;
  private final String library;
  private final Target target;

  private AllowedCall(Stacks stacks, Class<?> client, Target target) {
    this.stacks = stacks;
    this.client = client;
    this.library = Packages.root(client.getName());
    this.target = target;
  }

  /** For the hooked method that is running. Null for one of the JDK's, which has no interceptor. */
  public static @Nullable AllowedCall ofCaller(Stacks stacks, Target target) {
    return hookedClass(stacks)
        .filter(type -> !Origins.isJdks(type.getClassLoader()))
        .map(type -> new AllowedCall(stacks, type, target))
        .orElse(null);
  }

  private static Optional<Class<?>> hookedClass(Stacks stacks) {
    return stacks.nearest(any -> true).map(StackFrame::getDeclaringClass);
  }

  /** Whether the step that the calling thread is taking is part of it. */
  public boolean covers(Target other) {
    return other.sequenceKey().equals(target.sequenceKey())
        || (!hookedClass(stacks).equals(Optional.of(client)) && isAtWork());
  }

  /** Whether the calling thread is running the client's code, and not code that this has called. */
  boolean isAtWork() {
    Origins origins = stacks.origins();
    return stacks
        .nearest(
            frame ->
                isClients(frame)
                    || origins.isSurelyOwn(frame.getDeclaringClass())
                    || origins.libraries.has(Role.HTTP_CLIENT, frame.getDeclaringClass()))
        .map(this::isClients)
        .orElse(true);
  }

  private boolean isClients(StackFrame frame) {
    return Packages.root(frame.getClassName()).equals(library);
  }
}
