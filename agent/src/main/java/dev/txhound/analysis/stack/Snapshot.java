package dev.txhound.analysis.stack;

import dev.txhound.support.Site;
import dev.txhound.support.library.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A stack of which only names can be had, as of another thread. Nearest frame first. */
public final class Snapshot implements Frames {
  private final List<StackTraceElement> frames;
  private final Origins origins;
  private final Naming naming;

  Snapshot(List<StackTraceElement> frames, Origins origins, Naming naming) {
    this.naming = naming;
    this.frames = frames;
    this.origins = origins;
  }

  /** The part that called the outermost of some classes, or all if none is there. */
  public Snapshot below(Predicate<String> className) {
    int caller = 0;
    for (int i = 0; i < frames.size(); i++) {
      caller = className.test(frames.get(i).getClassName()) ? i + 1 : caller;
    }
    return new Snapshot(frames.subList(caller, frames.size()), origins, naming);
  }

  @Override
  public Snapshot asFormerlyNamed() {
    return new Snapshot(frames, origins, origins.formerNaming());
  }

  @Override
  public Site siteOf(StackTraceElement frame) {
    return naming.siteOf(frame);
  }

  @Override
  public List<StackTraceElement> elements() {
    return frames;
  }

  /** The frames that ran on behalf of the nearest application frame, or all if there is none. */
  public List<StackTraceElement> aboveApplication() {
    int nearest = 0;
    while (nearest < frames.size() && !isApplication(frames.get(nearest))) {
      nearest++;
    }
    return frames.subList(0, nearest);
  }

  public boolean isApplication(StackTraceElement frame) {
    return !naming.isProxy(frame) && origins.looksLikeApplication(frame);
  }

  private boolean mayBeApplication(StackTraceElement frame) {
    return !naming.isProxy(frame) && !origins.isJdkOrLibrary(frame);
  }

  @Override
  public Site site() {
    return frames.stream()
        .filter(this::isApplication)
        .findFirst()
        .or(() -> frames.stream().filter(this::mayBeApplication).findFirst())
        .or(() -> frames.stream().filter(frame -> !Origins.isJdk(frame)).findFirst())
        .or(() -> frames.stream().findFirst())
        .map(naming::siteOf)
        .orElse(Site.UNKNOWN);
  }

  @Override
  public @Nullable Site calledBy(Site opener) {
    Site called = null;
    for (StackTraceElement frame : frames) {
      Site site = naming.siteOf(frame);
      if (site.methodId().equals(opener.methodId())) {
        return called;
      }
      called = isApplication(frame) ? site : called;
    }
    return null;
  }

  /**
   * The outermost frame of the application that is inside a call of one of these methods, or that
   * an interceptor of transactions has called.
   */
  public @Nullable StackTraceElement callerOfAny(Set<String> methods) {
    StackTraceElement found = null;
    StackTraceElement application = null;
    boolean isCalled = false;
    for (StackTraceElement frame : frames) {
      if (isApplication(frame)) {
        found = isCalled ? frame : found;
        application = frame;
        isCalled = false;
      } else if (origins.libraries.has(Role.TRANSACTION_INTERCEPTOR, frame.getClassName())) {
        found = application != null ? application : found;
      } else {
        isCalled |= methods.contains(frame.getClassName() + "." + frame.getMethodName());
      }
    }
    return found;
  }

  public boolean hasApplicationFrame() {
    return aboveApplication().size() < frames.size();
  }

  /** The part that was called by the innermost of some classes, or all if none is there. */
  public Snapshot above(Predicate<String> className) {
    int end = 0;
    while (end < frames.size() && !className.test(frames.get(end).getClassName())) {
      end++;
    }
    return new Snapshot(frames.subList(0, end), origins, naming);
  }

  @Override
  public String entry() {
    List<StackTraceElement> called = aboveApplication();
    return site() + (called.isEmpty() ? "" : called.get(called.size() - 1).getClassName());
  }

  @Override
  public boolean hasMethod(BiPredicate<String, String> test) {
    return frames.stream()
        .map(naming::siteOf)
        .anyMatch(site -> test.test(site.className(), site.method()));
  }

  @Override
  public Callers callers() {
    List<Callers.Caller> all = new ArrayList<>();
    for (StackTraceElement frame : frames) {
      Class<?> type = origins.classNamed(frame.getClassName());
      if (type != null) {
        all.add(new Callers.Caller(type, frame, isApplication(frame)));
      }
    }
    return new Callers(all, origins);
  }
}
