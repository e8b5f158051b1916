package dev.txhound.instrument.integration.jdk.concurrent;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;

import dev.txhound.instrument.probe.work.WaitHooks;
import dev.txhound.instrument.probe.work.WakeHooks;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.instrument.weave.StandIn;
import dev.txhound.watch.wait.Trail;
import java.util.List;

/** The JDK's ways to block a thread, and to wake it, on which all others are built. */
public final class BlockingProbe {
  private static final String PARKING = "java.util.concurrent.locks.LockSupport";
  private static final String TIME_UNIT = "java.util.concurrent.TimeUnit";

  private static final String PRIORITY_QUEUE = "java.util.PriorityQueue";

  private BlockingProbe() {}

  public static void declare(WaitHooks waits, WakeHooks wakes) {
    String blocker = "(Ljava/lang/Object;";
    waits.parks(
        in(PARKING, "park" + blocker, "parkNanos" + blocker, "parkUntil" + blocker)
            .passing(argument(0)));
    waits.parks(in(PARKING, "park()", "parkNanos(J", "parkUntil(J"));
    wakes.unparks(in(PARKING, "unpark(").passing(argument(0)));

    waits.sleeps(HookPoint.aroundCallsOf(StandIn.SLEEP));
    waits.sleeps(in(TIME_UNIT, "sleep("));
    // Where it is no longer native, it is seen also in the classes that were loaded before an
    // attach.
    waits.sleeps(in("java.lang.Thread", Runtime.version().feature() >= 21 ? "sleep(" : "sleep(JI"));

    waits.awaitsNotice(HookPoint.aroundCallsOf(StandIn.WAIT, StandIn.TIMED_WAIT));
    waits.awaitsNotice(in(TIME_UNIT, "timedWait(").passing(argument(0)));
    wakes.notifies(HookPoint.aroundCallsOf(StandIn.NOTIFY, StandIn.NOTIFY_ALL));
    for (String lock : List.of("AbstractQueuedSynchronizer", "AbstractQueuedLongSynchronizer")) {
      String condition = "java.util.concurrent.locks." + lock + "$ConditionObject";
      waits.awaitsNotice(in(condition, "await"));
      wakes.notifies(in(condition, "signal"));
    }

    // The JDK's own calls of wait and notify have no stand-ins.
    waits.awaitsNotice(in("java.io.PipedInputStream", "read()"));
    wakes.notifies(in("java.io.PipedInputStream", "receive").neverFired());

    wakes.listens(
        in("sun.nio.ch.SelectorImpl", "lockAndDoSelect(").neverFired(),
        (trail, selector) -> trail.turnAway());
    wakes.wakesListener(in(selectorClass(), "wakeup(").neverFired());
    wakes.marksTrail(in(PRIORITY_QUEUE, "<init>(").neverFired(), Trail::madeQueue);
    wakes.marksTrail(in(PRIORITY_QUEUE, "poll(").neverFired(), Trail::takesTheLeastOf);
  }

  private static String selectorClass() {
    String system = System.getProperty("os.name", "");
    if (system.startsWith("Windows")) {
      return Runtime.version().feature() >= 17
          ? "sun.nio.ch.WEPollSelectorImpl"
          : "sun.nio.ch.WindowsSelectorImpl";
    }
    return "sun.nio.ch."
        + (system.startsWith("Linux") ? "EPoll" : system.startsWith("Mac") ? "KQueue" : "Poll")
        + "SelectorImpl";
  }
}
