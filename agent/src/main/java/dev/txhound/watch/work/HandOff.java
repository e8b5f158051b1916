package dev.txhound.watch.work;

import static java.util.Objects.requireNonNull;

import dev.txhound.watch.caller.RequestPart;
import dev.txhound.watch.caller.TestRun;
import dev.txhound.watch.wait.HandOffSite;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * For whom a task or a thread will work: a request, a test and a hold, any of which may be absent.
 */
final class HandOff {
  static final HandOff NOBODY = new HandOff(null, null, null, false);

  final @Nullable RequestPart requestPart;
  final @Nullable TestRun test;
  final @Nullable HandOffSite site;

  /** The request and the test are only the latest of several for which the task may be running. */
  final boolean inDoubt;

  HandOff(
      @Nullable RequestPart requestPart,
      @Nullable TestRun test,
      @Nullable HandOffSite site,
      boolean inDoubt) {
    this.requestPart = requestPart;
    this.test = test;
    this.site = site;
    this.inDoubt = inDoubt;
  }

  /**
   * The same task is handed off again. A future runs once, for whoever made it. Any other object
   * may be in a queue for two at once, and then nobody knows whose run is whose. A hold can still
   * be named, since it answers only for the runs that it waits for.
   */
  HandOff followedBy(HandOff later, boolean runsOnce) {
    boolean requestLasts = requestPart != null && !requestPart.request.hasEnded();
    boolean otherRequest =
        requestLasts
            && (later.requestPart == null
                || later.requestPart.request != requireNonNull(requestPart).request);
    boolean testLasts = test != null && !test.isOver() && !(test.isContainer && later.test != null);
    boolean otherTest = testLasts && test != later.test;
    return new HandOff(
        otherRequest && (runsOnce || later.requestPart == null) ? requestPart : later.requestPart,
        otherTest && (runsOnce || later.test == null) ? test : later.test,
        later.site != null ? later.site : site,
        !runsOnce && (otherRequest || otherTest || (inDoubt && (requestLasts || testLasts))));
  }

  /** Whether nobody is left for whom it could matter. */
  boolean isOver() {
    return (requestPart == null
            || (requestPart.request.hasEnded() && !requestPart.request.isSuspended()))
        && (test == null || test.isOver())
        && (site == null || site.isOver());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof HandOff
        && requestPart == ((HandOff) other).requestPart
        && test == ((HandOff) other).test
        && site == ((HandOff) other).site
        && inDoubt == ((HandOff) other).inDoubt;
  }

  @Override
  public int hashCode() {
    return Objects.hash(requestPart, test, site);
  }
}
