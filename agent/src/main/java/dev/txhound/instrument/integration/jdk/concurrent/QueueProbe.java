package dev.txhound.instrument.integration.jdk.concurrent;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.THIS;
import static dev.txhound.instrument.weave.Operand.argument;

import dev.txhound.instrument.probe.work.WaitHooks;
import dev.txhound.instrument.probe.work.WakeHooks;
import dev.txhound.watch.wait.Trail;
import java.util.List;

/** The JDK's blocking queues, each of whose items may be an answer. */
public final class QueueProbe {
  private static final String PACKAGE = "java.util.concurrent.";

  private QueueProbe() {}

  public static void declare(WaitHooks waits, WakeHooks wakes) {
    for (String kind :
        List.of(
            "ArrayBlocking",
            "LinkedBlocking",
            "LinkedTransfer",
            "PriorityBlocking",
            "Synchronous")) {
      String queue = PACKAGE + kind + "Queue";
      wakes.puts(in(queue, "put(", "offer(").passing(THIS, argument(0)).neverFired());
      waits.takes(in(queue, "take(", "poll(J"));
      waits.polls(in(queue, "poll()"));
      wakes.listens(in(queue, "drainTo(").neverFired(), Trail::pollsFrom);
    }
    wakes.puts(
        in(PACKAGE + "LinkedTransferQueue", "add(", "transfer(", "tryTransfer(")
            .passing(THIS, argument(0))
            .neverFired());
    String deque = PACKAGE + "LinkedBlockingDeque";
    wakes.puts(
        in(deque, "putFirst(", "putLast(", "offerFirst(", "offerLast(")
            .passing(THIS, argument(0))
            .neverFired());
    waits.takes(in(deque, "takeFirst(", "takeLast(", "pollFirst(J", "pollLast(J"));
    waits.polls(in(deque, "pollFirst()", "pollLast()"));
    wakes.listens(in(deque, "drainTo(").neverFired(), Trail::pollsFrom);
  }
}
