package dev.txhound.stack;

import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A stack of which only names can be had, as of another thread. Nearest frame first. */
public final class Snapshot {
  private final List<StackTraceElement> frames;
  private final Origins origins;

  Snapshot(List<StackTraceElement> frames, Origins origins) {
    this.frames = frames;
    this.origins = origins;
  }

  /** The part that called the outermost of some classes, or all if none is there. */
  public Snapshot below(Predicate<String> className) {
    int caller = 0;
    for (int i = 0; i < frames.size(); i++) {
      caller = className.test(frames.get(i).getClassName()) ? i + 1 : caller;
    }
    return new Snapshot(frames.subList(caller, frames.size()), origins);
  }

  public List<StackTraceElement> frames() {
    return frames;
  }

  /** The frames that ran on behalf of the nearest application frame, or all if there is none. */
  public List<StackTraceElement> aboveApplication() {
    int nearest = 0;
    while (nearest < frames.size() && !origins.looksLikeApplication(frames.get(nearest))) {
      nearest++;
    }
    return frames.subList(0, nearest);
  }

  public boolean isApplication(StackTraceElement frame) {
    return origins.looksLikeApplication(frame);
  }

  /** The nearest frame of the application, or failing that the likeliest one to be. */
  public Site site() {
    return frames.stream()
        .filter(origins::looksLikeApplication)
        .findFirst()
        .or(() -> frames.stream().filter(frame -> !Packages.isJdkOrLibrary(frame)).findFirst())
        .or(() -> frames.stream().filter(frame -> !Packages.isJdk(frame)).findFirst())
        .or(() -> frames.stream().findFirst())
        .map(Site::of)
        .orElse(Site.UNKNOWN);
  }

  /** The application method that the opener called on the way here, if it is still running. */
  public @Nullable Site calledBy(Site opener) {
    Site called = null;
    for (StackTraceElement frame : frames) {
      Site site = Site.of(frame);
      if (site.methodId().equals(opener.methodId())) {
        return called;
      }
      called = origins.looksLikeApplication(frame) ? site : called;
    }
    return null;
  }

  public boolean hasMethod(BiPredicate<String, String> test) {
    return frames.stream()
        .map(Site::of)
        .anyMatch(site -> test.test(site.className(), site.method()));
  }
}
