package dev.txhound.watch.export;

import dev.txhound.log.LogRecord;
import dev.txhound.log.field.FindingFields;
import dev.txhound.support.WeakIdentityMap;
import dev.txhound.watch.caller.Request;
import dev.txhound.watch.track.Hold;
import dev.txhound.watch.track.Lease;
import dev.txhound.watch.track.Pool;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;
import org.jspecify.annotations.Nullable;

/** The events for the flight recorder. Only this class needs its module. */
final class FlightEvents {
  /** A pool that never recovers must still show. */
  private static final long LONGEST_SPELL_NANOS = TimeUnit.SECONDS.toNanos(10);

  @Name("dev.txhound.Finding")
  @Label("Transaction Finding")
  @Category("txhound")
  @Description("A call or a wait that holds a pooled connection")
  @StackTrace(false)
  static final class FindingEvent extends Event {
    @Label("Rule")
    String rule = "";

    @Label("Level")
    String level = "";

    @Label("Target")
    String target = "";

    @Label("Site")
    String site = "";

    @Label("Transaction Site")
    String transactionSite = "";

    @Label("Route")
    String route = "";

    @Label("Trace Id")
    String traceId = "";

    @Label("Time Lost")
    @Timespan
    long lost;
  }

  @Name("dev.txhound.DryPool")
  @Label("Dry Pool")
  @Category("txhound")
  @Description("All connections of a pool are out, and threads wait for one")
  @StackTrace(false)
  static final class DryPoolEvent extends Event {
    @Label("Pool")
    String pool = "";

    @Label("Connections In Use")
    int inUse;

    @Label("Most Threads Waiting")
    int waiting;

    transient long beganNanos;
  }

  /** An event whose clock runs. */
  static final class Running {
    private final FindingEvent event;

    private Running(FindingEvent event) {
      this.event = event;
      event.begin();
    }

    /** It ends at the last such call, or else as it is committed. */
    void lastsUntilNow() {
      event.end();
    }

    void commit(LogRecord<FindingFields> finding, Hold hold, long lostNanos) {
      Request request = hold.request();
      event.rule = finding.text(FindingFields.RULE);
      event.level = finding.text(FindingFields.LEVEL);
      event.target = finding.text(FindingFields.TARGET);
      event.site = finding.text(FindingFields.SITE);
      event.transactionSite = finding.text(FindingFields.TRANSACTION_SITE);
      event.route = request == null ? "" : request.route();
      event.traceId = Objects.toString(hold.traceId(), "");
      event.lost = lostNanos;
      event.commit();
    }
  }

  /** The event that was begun with a connection's latest hold of one kind. */
  private static final class Prepared {
    volatile long holdBeganNanos;
    final AtomicReference<@Nullable Running> event = new AtomicReference<>();
  }

  // By the connection, since a map by the hold would grow with each transaction.
  private final WeakIdentityMap<Prepared> ofLeases = new WeakIdentityMap<>();
  private final WeakIdentityMap<Prepared> ofTransactions = new WeakIdentityMap<>();
  private final Map<Pool, DryPoolEvent> dry = new HashMap<>();

  /** Null unless a recording wants it. */
  @Nullable Running begin() {
    FindingEvent event = new FindingEvent();
    return event.isEnabled() ? new Running(event) : null;
  }

  void prepareFor(Hold hold) {
    Running begun = begin();
    if (begun != null) {
      Prepared prepared = preparedOn(hold);
      prepared.holdBeganNanos = hold.beganNanos;
      prepared.event.set(begun);
    }
  }

  /** The one that began with the hold, or if that is gone a new one. */
  @Nullable Running takePrepared(Hold hold) {
    Prepared prepared = preparedOn(hold);
    Running early =
        prepared.holdBeganNanos == hold.beganNanos ? prepared.event.getAndSet(null) : null;
    return early != null ? early : begin();
  }

  private Prepared preparedOn(Hold hold) {
    WeakIdentityMap<Prepared> all = hold instanceof Lease ? ofLeases : ofTransactions;
    Prepared known = all.get(hold.session);
    return known != null ? known : all.putIfAbsent(hold.session, new Prepared());
  }

  /** One thread calls this, after each look at the pools. */
  void lookAt(List<Pool> pools) {
    long now = System.nanoTime();
    dry.keySet().retainAll(pools);
    for (Pool pool : pools) {
      DryPoolEvent spell = dry.remove(pool);
      if (spell != null && (!pool.use.isDry() || now - spell.beganNanos > LONGEST_SPELL_NANOS)) {
        spell.commit();
        spell = null;
      }
      if (pool.use.isDry()) {
        if (spell == null) {
          spell = new DryPoolEvent();
          spell.pool = pool.name();
          spell.beganNanos = now;
          spell.begin();
        }
        spell.inUse = Math.max(spell.inUse, pool.use.inUse());
        spell.waiting = Math.max(spell.waiting, pool.use.waiting());
        dry.put(pool, spell);
      }
    }
  }
}
