package dev.txhound.analysis.stack;

import static java.util.Objects.requireNonNull;

import dev.txhound.support.Site;
import dev.txhound.support.sample.Budget;
import dev.txhound.support.sample.Walks;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/** Walks the current thread's stack. */
public final class Stacks {
  private static final StackWalker WALKER =
      StackWalker.getInstance(Set.of(StackWalker.Option.RETAIN_CLASS_REFERENCE), 32);

  private static final Set<String> EXITS = Set.of("returned", "threw");

  /** As many frames as the JVM notes in an exception, unless it is told otherwise. */
  private static final int DEEPEST_PRINT = 1024;

  private final Origins origins;
  private final Proxies proxies;

  private final StackPrints prints = new StackPrints();
  private final List<Runnable> renewals = new CopyOnWriteArrayList<>();
  private final Walks<Opener> openers = walks();

  public Stacks(Origins origins) {
    this.origins = origins;
    this.proxies = new Proxies(origins);
  }

  public Origins origins() {
    return origins;
  }

  /** For one kind of question that is answered by a walk. */
  public <V> Walks<V> walks() {
    Walks<V> walks = new Walks<>(prints::ofCaller);
    renewals.add(walks::renew);
    return walks;
  }

  /** For one kind of question that is sampled in some other way. */
  public Budget budget() {
    Budget budget = new Budget();
    renewals.add(budget::renew);
    return budget;
  }

  /** Called once a second, and at the start, on a thread of the agent's. */
  public void renewBudgets() {
    prints.prove(DEEPEST_PRINT);
    renewals.forEach(Runnable::run);
  }

  /** For a stack of which only names can be had, as of another thread. */
  public CallStack snapshot(StackTraceElement[] elements) {
    List<Frame> kept = new ArrayList<>();
    for (StackTraceElement one : elements) {
      // Unlike the bridge's other frames, those of its stand-ins are beneath the host's code.
      if (!one.getClassName().equals(Origins.BRIDGE)) {
        kept.add(new Frame(null, one, origins));
      } else if (one.getMethodName().startsWith("enter") || EXITS.contains(one.getMethodName())) {
        kept.clear();
      }
    }
    return new CallStack(kept, origins, origins.naming);
  }

  /** For work that no thread is running. */
  public CallStack onlyAt(Site site) {
    return snapshot(new StackTraceElement[] {site.toElement()});
  }

  /** The nearest frame beneath the agent's own that passes the test. Walks no further. */
  public Optional<Frame> nearest(Predicate<Frame> test) {
    return WALKER.walk(
        frames ->
            frames
                .map(frame -> new Frame(frame, null, origins))
                .filter(frame -> frame.origin() != Origin.AGENT)
                .filter(test)
                .findFirst());
  }

  /** The whole stack beneath the agent's own frames. */
  public CallStack capture() {
    return requireNonNull(capture(frame -> false));
  }

  /** The same, or null as soon as a frame passes the test. */
  public @Nullable CallStack capture(Predicate<Frame> stop) {
    List<Frame> frames = new ArrayList<>();
    boolean stopped = nearest(frame -> frames.add(frame) && stop.test(frame)).isPresent();
    return stopped ? null : new CallStack(frames, origins, origins.naming);
  }

  /** The application method on whose behalf a transaction is being opened. */
  public Opener opener() {
    return openers.find(
        0,
        any -> true,
        () -> {
          OpenerSearch search = new OpenerSearch(origins, proxies);
          Optional<Frame> unused = nearest(search);
          return search.result();
        });
  }

  /** The same for one of the {@link CallingLines}, with the names of its class file. */
  public Opener openerAt(int line) {
    return openerAt(CallingLines.at(line).toElement());
  }

  public Opener openerAt(StackTraceElement frame) {
    return OpenerSearch.at(frame, origins);
  }

  /** Null unless the proxy stands for a type of the application. */
  public @Nullable Site methodBehind(Class<?> proxy, Method method) {
    String written =
        origins.libraries.generated.written(proxy.getName(), method.getName()).getValue();
    return proxies.siteOf(proxy, written, Type.getMethodDescriptor(method));
  }

  /** At its first line. See {@link OpenerSearch#calledByContainer}. */
  public @Nullable Site calledByContainer(CallStack stack, boolean behindInterceptor) {
    Frame frame = OpenerSearch.calledByContainer(stack, behindInterceptor);
    return frame == null ? null : proxies.beginningOf(frame);
  }
}
