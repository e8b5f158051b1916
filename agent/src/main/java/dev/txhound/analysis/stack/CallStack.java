package dev.txhound.analysis.stack;

import dev.txhound.support.Site;
import dev.txhound.support.library.Packages;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A stack at one moment, nearest frame first, and the application's part in it. */
public final class CallStack {
  /** What Java 11 calls a method that was running while an attach changed it. */
  static final String REPLACED_METHOD = "throwNoSuchMethodError";

  private static final int MAX_LINES = 200;

  private final List<Frame> frames;
  final Origins origins;
  private final Naming naming;

  /** The owner whose frames are the application's, though in a jar; null if anybody's may be. */
  private final @Nullable String applicationRoot;

  CallStack(List<Frame> frames, Origins origins, Naming naming) {
    this.naming = naming;
    this.frames = frames;
    this.origins = origins;
    this.applicationRoot = isWalked() ? findApplicationRoot() : "";
  }

  private @Nullable String findApplicationRoot() {
    String ofJar = null;
    String lastResort = null;
    for (Frame frame : frames) {
      String name = frame.className();
      if (frame.origin() == Origin.APPLICATION) {
        // A patched class of a library says nothing of the application's jars.
        if (!origins.libraries.isLibrary(name)) {
          return Packages.root(name);
        }
        lastResort = Packages.root(name);
      } else if (frame.origin() == Origin.UNDECIDED && ofJar == null) {
        ofJar = origins.isSurelyOwn(frame.type()) ? Packages.root(name) : null;
        // A program with plug-ins looks like a launcher too.
        lastResort =
            lastResort == null && origins.isLaunchers(name) ? Packages.root(name) : lastResort;
      }
    }
    return ofJar != null ? ofJar : lastResort;
  }

  /** False where only names could be had, as of another thread. */
  public boolean isWalked() {
    return !frames.isEmpty() && frames.get(0).isWalked();
  }

  public List<Frame> frames() {
    return frames;
  }

  public boolean isApplication(Frame frame) {
    Origin origin = frame.origin();
    boolean own =
        origin == Origin.APPLICATION
            || (origin == Origin.UNDECIDED
                && frame.isWalked()
                && (applicationRoot == null
                    || applicationRoot.equals(Packages.root(frame.className()))));
    return own && !naming.isProxy(frame) && !onlyPassesOn(frame);
  }

  /** An invocation handler that calls the very method for which its proxy was called. */
  private boolean onlyPassesOn(Frame frame) {
    int at = naming.isHandler(frame) ? frames.indexOf(frame) : 0;
    return at > 0
        && at + 1 < frames.size()
        && frames.get(at - 1).method().equals(frames.get(at + 1).method());
  }

  /** The same frames, as the first baselines named them. */
  public CallStack asFormerlyNamed() {
    return new CallStack(frames, origins, origins.formerNaming());
  }

  /** The frames that ran on behalf of the nearest application frame, or all if there is none. */
  public List<Frame> aboveApplication() {
    return frames.subList(0, first(this::isApplication));
  }

  public boolean hasAboveApplication(Predicate<Frame> test) {
    return aboveApplication().stream().anyMatch(test);
  }

  public boolean hasApplicationFrame() {
    return first(this::isApplication) < frames.size();
  }

  private int first(Predicate<Frame> test) {
    int at = 0;
    while (at < frames.size() && !test.test(frames.get(at))) {
      at++;
    }
    return at;
  }

  /** The part that was called by the innermost such frame, or all if there is none. */
  public CallStack above(Predicate<Frame> test) {
    return new CallStack(frames.subList(0, first(test)), origins, naming);
  }

  /** The part that called the outermost such frame, or all if there is none. */
  public CallStack below(Predicate<Frame> test) {
    int start = frames.size();
    while (start > 0 && !test.test(frames.get(start - 1))) {
      start--;
    }
    return from(start);
  }

  private CallStack from(int start) {
    return new CallStack(frames.subList(start, frames.size()), origins, naming);
  }

  /**
   * From the caller of this method on, past its overrides, bridges and spies. The opener always
   * stays.
   */
  public CallStack belowCallOf(String className, String method, Site opener) {
    Predicate<Frame> isCall =
        frame ->
            frame.method().equals(method)
                && isOrImplements(frame, className)
                && !siteOf(frame).methodId().equals(opener.methodId());
    List<Frame> inside =
        frames.subList(0, first(frame -> !isCall.test(frame) && isApplication(frame)));
    return from(inside.size() - new CallStack(inside, origins, naming).below(isCall).frames.size());
  }

  /** A worker's stack, as if the thread that handed it the work had called it. */
  public CallStack continuedBy(CallStack origin) {
    List<Frame> joined = new ArrayList<>(frames);
    joined.addAll(origin.frames);
    return new CallStack(joined, origins, naming);
  }

  /** The nearest frame of the application, or failing that of a library. */
  public Site site() {
    Frame frame = siteFrame();
    return frame == null ? Site.UNKNOWN : siteOf(frame);
  }

  @Nullable Frame siteFrame() {
    return nearest(this::isApplication)
        .or(() -> nearest(frame -> frame.origin() == Origin.UNDECIDED && !naming.isProxy(frame)))
        .or(() -> nearest(frame -> frame.origin() != Origin.JDK && frame.origin() != Origin.AGENT))
        .or(() -> nearest(frame -> !frame.isWalked()))
        .orElse(null);
  }

  private Optional<Frame> nearest(Predicate<Frame> test) {
    return frames.stream().filter(test).findFirst();
  }

  public Site siteOf(Frame frame) {
    return naming.siteOf(frame.element());
  }

  /** The application method that the opener called on the way here, if it is still running. */
  public @Nullable Site calledBy(Site opener) {
    Frame called = null;
    for (Frame frame : frames) {
      if (runs(frame, opener)) {
        return called == null ? null : siteOf(called);
      }
      // Compiled for Java 8, a nested class reaches a private method through a numbered one.
      called = isApplication(frame) && !frame.method().startsWith("access$") ? frame : called;
    }
    return null;
  }

  /** Behind a proxy, the opener is known by its interface or its base class. */
  boolean runs(Frame frame, Site opener) {
    if (frame.isWalked() && !isOwnOrProxy(frame)) {
      return false;
    }
    Map.Entry<String, String> written = naming.methodOf(frame);
    return written.getValue().equals(opener.method())
        && (written.getKey().equals(opener.className())
            || (frame.isWalked() && isOrImplements(frame, opener.className())));
  }

  boolean isOwnOrProxy(Frame frame) {
    return isApplication(frame) || naming.isProxy(frame);
  }

  private boolean isOrImplements(Frame frame, String name) {
    return origins.classesFor(frame.type()).lineage(frame.type()).contains(name);
  }

  /**
   * Its site with the class that is called there, which all the steps of one call have in common.
   */
  public String entry() {
    List<Frame> called = aboveApplication();
    return site() + (called.isEmpty() ? "" : called.get(called.size() - 1).className());
  }

  /** Whether any frame's written class and method pass a test. */
  public boolean hasMethod(BiPredicate<String, String> test) {
    return frames.stream()
        .map(naming::methodOf)
        .anyMatch(written -> test.test(written.getKey(), written.getValue()));
  }

  /** What a library on this stack gives as the reason for a connection to be out. */
  public @Nullable String hint() {
    return frames.stream()
        .map(frame -> origins.libraries.hintFor(frame.className(), frame.method()))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** As in a stack trace, without the names of loaders and modules. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    for (Frame frame : frames.subList(0, Math.min(frames.size(), MAX_LINES))) {
      StackTraceElement at = frame.element();
      String method = frame.method().equals(REPLACED_METHOD) ? "unknown" : frame.method();
      // Findings keep their stacks, and have most lines in common.
      lines.add(
          new StackTraceElement(at.getClassName(), method, at.getFileName(), at.getLineNumber())
              .toString()
              .intern());
    }
    return lines;
  }

  public Callers callers() {
    return new Callers(this);
  }
}
