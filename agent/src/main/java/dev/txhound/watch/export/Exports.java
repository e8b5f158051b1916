package dev.txhound.watch.export;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.txhound.analysis.stack.Stacks;
import dev.txhound.log.Problems;
import dev.txhound.support.config.Export;
import dev.txhound.support.config.Options;
import dev.txhound.support.config.Rule;
import dev.txhound.support.sample.Budget;
import dev.txhound.watch.caller.Span;
import dev.txhound.watch.caller.Tracers;
import dev.txhound.watch.finding.Cause;
import dev.txhound.watch.finding.Findings;
import dev.txhound.watch.track.Hold;
import dev.txhound.watch.track.Pool;
import dev.txhound.watch.verdict.HoldFindings;
import dev.txhound.watch.verdict.Share;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Follows each occurrence of a finding until its time is known, which is when its hold or its span
 * ends, and then gives it to the exports that are on.
 */
public final class Exports implements HoldFindings.Listener {
  private static final String EVENT = "txhound.finding";

  /** One finding in one hold. */
  private final class Occurrence {
    final Hold hold;
    final Share share;
    final @Nullable Span span;
    final FlightEvents.@Nullable Running flight;
    final AtomicBoolean isOnSpan = new AtomicBoolean();
    private boolean seenEnded;

    Occurrence(Hold hold, Share share, @Nullable Span span, FlightEvents.@Nullable Running flight) {
      this.hold = hold;
      this.share = share;
      this.span = span;
      this.flight = flight;
    }

    void addToSpan() {
      if (!toSpans || share.isTakenBack || isOnSpan.getAndSet(true)) {
        return;
      }
      Map<String, Object> attributes = Attributes.of(share.finding.description());
      attributes.put("txhound.lost_ms", NANOSECONDS.toMicros(share.nanos()) / 1e3);
      try {
        for (Span candidate : Arrays.asList(span, hold.span(), tracers.current())) {
          if (candidate != null && candidate.addEvent(EVENT, attributes)) {
            return;
          }
        }
      } catch (ReflectiveOperationException | RuntimeException e) {
        problems.exportFailed(Export.OTEL, e);
      }
    }

    /** False the first time, when its own thread may still be at its last verdict. */
    boolean wasSeenEnded() {
      boolean before = seenEnded;
      seenEnded = true;
      return before;
    }

    void finish() {
      share.onBooking = null;
      addToSpan();
      if (flight != null && !share.isTakenBack) {
        flight.commit(share.finding.description(), hold, share.nanos());
      }
    }
  }

  /** Null unless it is on. */
  public final @Nullable LoggerExport logger;

  public final boolean toSpans;

  private final Tracers tracers;
  private final Problems problems;
  private final Budget budget;
  private final @Nullable FlightEvents flightEvents;
  private final Queue<Occurrence> open = new ConcurrentLinkedQueue<>();
  private volatile boolean sawFinding;

  public Exports(
      Options options, Stacks stacks, Tracers tracers, Findings findings, Problems problems) {
    this.tracers = tracers;
    this.problems = problems;
    this.budget = stacks.budget();
    this.toSpans = options.exportsTo(Export.OTEL);
    this.logger = options.exportsTo(Export.SLF4J) ? new LoggerExport(findings, problems) : null;
    boolean hasRecorder = ModuleLayer.boot().findModule("jdk.jfr").isPresent();
    this.flightEvents = options.exportsTo(Export.JFR) && hasRecorder ? new FlightEvents() : null;
    if (options.exportsTo(Export.JFR) && !hasRecorder) {
      problems.cannotExport(Export.JFR, "this runtime lacks the module jdk.jfr");
    }
  }

  /** An event cannot begin in the past, so one is kept ready for a wait that shows only later. */
  public void began(Hold hold) {
    if (flightEvents != null) {
      flightEvents.prepareFor(hold);
    }
  }

  @Override
  public void counted(Hold hold, Cause cause, Share share) {
    sawFinding = true;
    if (logger != null) {
      logger.notice(share.finding);
    }
    if ((!toSpans && flightEvents == null) || !budget.take()) {
      return;
    }
    FlightEvents.Running flight =
        flightEvents == null
            ? null
            : cause.isSeenAtOnce() ? flightEvents.begin() : flightEvents.takePrepared(hold);
    if (flight != null && cause.isSeenAtOnce()) {
      share.onBooking = flight::lastsUntilNow;
    }
    Span now = toSpans ? tracers.current() : null;
    Occurrence occurrence = new Occurrence(hold, share, now != null ? now : hold.span(), flight);
    // The end of such a hold may never come.
    if (cause.rule == Rule.LEAKED_TRANSACTION || cause.rule == Rule.HELD_CONNECTION) {
      occurrence.finish();
    } else {
      open.add(occurrence);
    }
  }

  /** The hold has had its last verdict. */
  public void ended(Hold hold) {
    if (hold.notes() != null) {
      finish(occurrence -> occurrence.hold == hold);
    }
  }

  @SuppressWarnings("ModifyCollectionInEnhancedForLoop") // The queue is concurrent.
  private void finish(Predicate<Occurrence> isOver) {
    for (Occurrence occurrence : open) {
      if (isOver.test(occurrence) && open.remove(occurrence)) {
        occurrence.finish();
      }
    }
  }

  /** A tracer is about to end this span of its own. */
  public void spanEnds(Object handle) {
    for (Occurrence occurrence : open) {
      if (occurrence.span != null && occurrence.span.handle() == handle) {
        occurrence.addToSpan();
      }
    }
  }

  /**
   * One thread calls this, after each look at the pools.
   *
   * @param isLast whether the JVM is ending
   */
  public void inspect(List<Pool> pools, boolean isLast) {
    if (flightEvents != null) {
      flightEvents.lookAt(pools);
    }
    // Those that were counted just as their hold ended.
    finish(occurrence -> occurrence.hold.hasEnded() && occurrence.wasSeenEnded());
    if (toSpans && (sawFinding || isLast) && !tracers.anyTakesEvents()) {
      problems.cannotExport(
          Export.OTEL, "the program has not started OpenTelemetry's agent or API");
    }
  }
}
