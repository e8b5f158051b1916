package dev.txhound.watch.caller;

import java.util.Locale;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An inbound HTTP request, over all of its dispatches. */
public final class Request {
  /** What its server can tell at any time, from any thread, without touching the exchange. */
  public interface Client {
    boolean hasLeft() throws ReflectiveOperationException;

    /** Whether the whole response has been handed to the server. */
    boolean isAnswered() throws ReflectiveOperationException;
  }

  private static final Pattern FIRST_SEGMENT = Pattern.compile("/[^/;]*");

  private static final Pattern TRACE_ID =
      Pattern.compile("(?:\\p{XDigit}{2}-)?((?:\\p{XDigit}{16}){1,2})(?:-.*)?");
  private static final Set<String> METHODS =
      Set.of(
          "CONNECT",
          "COPY",
          "DELETE",
          "GET",
          "HEAD",
          "LOCK",
          "MKCOL",
          "MOVE",
          "OPTIONS",
          "PATCH",
          "POST",
          "PROPFIND",
          "PROPPATCH",
          "PUT",
          "QUERY",
          "TRACE",
          "UNLOCK");

  public final long beganNanos = System.nanoTime();
  private final String method;
  private final String path;
  private final @Nullable String traceHeader;
  private final Client client;
  private final AtomicInteger dispatches = new AtomicInteger();
  private final Queue<Object> counted = new ConcurrentLinkedQueue<>();
  private volatile @Nullable String template;
  private volatile @Nullable String mapping;
  private volatile boolean answeredInDispatch;
  private volatile boolean ended;
  private volatile boolean abandoned;

  /** When a statement or call of it was last stopped. */
  public volatile @Nullable Long stoppedNanos;

  /**
   * Makes a request.
   *
   * @param traceHeader the value of {@code traceparent}, {@code b3} or {@code X-B3-TraceId}
   */
  public Request(String method, String path, @Nullable String traceHeader, Client client) {
    this.method = method;
    this.path = path;
    this.traceHeader = traceHeader;
    this.client = client;
  }

  /** The first one holds: a later one is that of an error page or a forward. */
  public void matched(String frameworksTemplate) {
    if (template == null) {
      template = frameworksTemplate;
    }
  }

  /** The server's own mapping, which stands in for a template. */
  public void mapped(String pattern) {
    if (mapping == null) {
      mapping = pattern;
    }
  }

  /** For a framework that finds the handler in steps, each of which knows more than the last. */
  public void matchedFurther(String frameworksTemplate) {
    template = frameworksTemplate;
  }

  public boolean isMapped() {
    return mapping != null;
  }

  /** What the application declared, and so fit to be written down. */
  public String route() {
    String declared = template != null ? template : mapping;
    return (METHODS.contains(method) ? method : "OTHER")
        + " "
        + (declared == null ? "/*" : declared);
  }

  /**
   * Tests its route and its path, which is never given out. Without a template, the first segment
   * counts too.
   */
  public boolean isAmong(Predicate<String> routes) {
    Matcher first = FIRST_SEGMENT.matcher(path);
    return routes.test(route())
        || routes.test(method + " " + path)
        || (template == null && first.lookingAt() && routes.test(method + " " + first.group()));
  }

  public @Nullable String traceId() {
    return validTraceId(traceHeader);
  }

  static @Nullable String validTraceId(@Nullable String text) {
    Matcher id = TRACE_ID.matcher(Objects.toString(text, "").strip());
    // The standard makes an id of zeros invalid.
    return id.matches() && !id.group(1).matches("0+") ? id.group(1).toLowerCase(Locale.ROOT) : null;
  }

  public void dispatched() {
    dispatches.incrementAndGet();
  }

  /** True if no other dispatch of it is running. */
  public boolean dispatchReturned() {
    return dispatches.decrementAndGet() == 0;
  }

  /** Its handler has answered, and left nothing to others. */
  public void answeredInDispatch() {
    answeredInDispatch = true;
  }

  /** Whether its handler has returned, and the answer is still owed or was never taken. */
  public boolean isSuspended() {
    return dispatches.get() == 0 && !answeredInDispatch && (!ended || abandoned);
  }

  /** From now on the server's objects may be another request's. */
  public void end() {
    ended = true;
  }

  public boolean hasEnded() {
    return ended;
  }

  public boolean isUnanswered() throws ReflectiveOperationException {
    // The end is read last, since it voids what the server said.
    return !ended && !client.isAnswered() && !ended;
  }

  /** The client hung up or reset its stream. After a whole answer, that is its right. */
  public void clientLeft() throws ReflectiveOperationException {
    if (isUnanswered()) {
      abandoned = true;
    }
  }

  public boolean isAbandoned() throws ReflectiveOperationException {
    if (!abandoned && !ended && client.hasLeft()) {
      clientLeft();
    }
    return abandoned;
  }

  /** True the first time only. One thread calls this. */
  public boolean countOnce(Object finding) {
    return !counted.contains(finding) && counted.add(finding);
  }
}
