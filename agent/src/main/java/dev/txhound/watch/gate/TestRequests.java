package dev.txhound.watch.gate;

import static java.util.stream.Collectors.toList;

import dev.txhound.analysis.stack.CallStack;
import dev.txhound.analysis.stack.Origin;
import dev.txhound.analysis.stack.Stacks;
import dev.txhound.watch.caller.TestRun;
import dev.txhound.watch.track.Holder;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * In {@code fail} mode, finds the test behind a request to a server in this JVM. Requests carry no
 * mark, so that is a test only if nobody else has been calling the server's port.
 */
public final class TestRequests {
  /** How long a request may take to reach its server. */
  private static final long UNDER_WAY_NANOS = TimeUnit.SECONDS.toNanos(1);

  private static final int MAX_UNANSWERED = 256;

  /** An asynchronous call, which may outlive its test. */
  private static final class Unanswered {
    final TestRun test;
    final int port;
    final Future<?> answer;

    Unanswered(TestRun test, int port, Future<?> answer) {
      this.test = test;
      this.port = port;
      this.answer = answer;
    }
  }

  private final Gate gate;
  private final Stacks stacks;
  private final Map<Integer, Long> lastCallOfNoTestNanos = new ConcurrentHashMap<>();
  private final Queue<Unanswered> unanswered = new ConcurrentLinkedQueue<>();

  public TestRequests(Gate gate, Stacks stacks) {
    this.gate = gate;
    this.stacks = stacks;
  }

  public void calling(Holder holder, int port) {
    TestRun test = holder.test();
    if (test != null && !test.isOver()) {
      test.calledPorts.add(port);
    } else if (runsApplication()) {
      // With none, it is a client's event loop, which only moves the bytes of another's call.
      lastCallOfNoTestNanos.put(port, System.nanoTime());
    }
  }

  private boolean runsApplication() {
    CallStack stack = stacks.capture(frame -> frame.origin() == Origin.APPLICATION);
    return stack == null || stack.hasApplicationFrame();
  }

  public void goesOn(Holder holder, int port, Future<?> answer) {
    unanswered.removeIf(call -> call.answer.isDone());
    if (holder.test() != null) {
      unanswered.add(new Unanswered(holder.test(), port, answer));
    }
    if (unanswered.size() > MAX_UNANSWERED) {
      unanswered.poll();
    }
  }

  /** The thread has a request that came to this port. */
  public void serving(Holder holder, int port) {
    TestRun before = holder.test();
    boolean runsTestItself = before != null && before.thread == holder.thread();
    if (!runsTestItself) {
      holder.setTest(soleCaller(port));
    }
  }

  private @Nullable TestRun soleCaller(int port) {
    List<TestRun> callers =
        gate.running().stream().filter(test -> test.calledPorts.contains(port)).collect(toList());
    if (callers.size() != 1) {
      return null;
    }
    TestRun caller = callers.get(0);
    Long byNoTest = lastCallOfNoTestNanos.get(port);
    boolean inDoubt =
        (byNoTest != null && caller.beganNanos - byNoTest < UNDER_WAY_NANOS)
            || unanswered.stream()
                .anyMatch(
                    call -> call.port == port && call.test != caller && !call.answer.isDone());
    return inDoubt ? null : caller;
  }
}
