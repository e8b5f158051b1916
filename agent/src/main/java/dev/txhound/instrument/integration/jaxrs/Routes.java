package dev.txhound.instrument.integration.jaxrs;

import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.support.WeakIdentityMap;
import dev.txhound.watch.caller.RequestPart;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * Puts a request's route together as JAX-RS matches it: the base, each locator, and the resource
 * method. It must be given only what the application declared.
 */
@NullMarked
public final class Routes {
  /** By request, as far as it has been matched. */
  private final WeakIdentityMap<String> begun = new WeakIdentityMap<>();

  /**
   * Takes the context path and the application's path. The first base holds, since a servlet's is
   * told before that of the runtime beneath it, which may hold what the client sent.
   *
   * @return whether this is the first
   */
  public boolean beginAt(ThreadContext thread, @Nullable Object base) {
    RequestPart part = thread.work().requestPart();
    boolean isFirst = part != null && begun.get(part.request) == null;
    if (isFirst) {
      passThrough(thread, base);
    }
    return isFirst;
  }

  /** Takes the template of a class or a locator. */
  public void passThrough(ThreadContext thread, @Nullable Object template) {
    RequestPart part = thread.work().requestPart();
    if (part != null) {
      begun.put(part.request, Templates.join(begun.get(part.request), template));
    }
  }

  /** Takes the last template. */
  public void endAt(ThreadContext thread, @Nullable Object template) {
    RequestPart part = thread.work().requestPart();
    if (part != null) {
      part.request.matched(Templates.join(begun.remove(part.request), template));
    }
  }
}
