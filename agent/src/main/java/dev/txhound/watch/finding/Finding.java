package dev.txhound.watch.finding;

import dev.txhound.log.LogRecord;
import dev.txhound.log.LogWriter;
import dev.txhound.log.field.CallFields;
import dev.txhound.log.field.Field;
import dev.txhound.log.field.FindingFields;
import dev.txhound.log.field.RepeatsFields;
import dev.txhound.support.Sum;
import dev.txhound.support.config.Baseline;
import dev.txhound.support.config.CurrentOptions;
import dev.txhound.support.config.Level;
import dev.txhound.support.config.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One cause, with its figures. */
public final class Finding {
  private static final int MAX_ROUTES = 10;

  public final Sum count = new Sum();
  public final Sum blocked = new Sum();
  public final Sum ioNanos = new Sum();

  /** How long its transactions were open beyond {@code long}, or its zombies ran on. */
  public final Sum overrunNanos = new Sum();

  /**
   * How long its transactions waited for something other than I/O, or its connections were idle.
   */
  public final Sum waitNanos = new Sum();

  /** The statements that queued for the locks of its transactions, and for how long. */
  public final Sum blockingCount = new Sum();

  public final Sum blockingNanos = new Sum();

  /** Each figure, with its field in the log. */
  private final List<Map.Entry<Field<RepeatsFields, Long>, Sum>> figures =
      List.of(
          Map.entry(RepeatsFields.COUNT, count),
          Map.entry(RepeatsFields.BLOCKED, blocked),
          Map.entry(RepeatsFields.IO_NANOS, ioNanos),
          Map.entry(RepeatsFields.OVERRUN_NANOS, overrunNanos),
          Map.entry(RepeatsFields.WAIT_NANOS, waitNanos),
          Map.entry(RepeatsFields.BLOCKING_COUNT, blockingCount),
          Map.entry(RepeatsFields.BLOCKING_NANOS, blockingNanos));

  private final int id;
  private final Rule rule;
  private final CurrentOptions options;

  /** One for each of its chains. */
  private final List<Sighting> sightings = new CopyOnWriteArrayList<>();

  private final Lock judging = new ReentrantLock();
  private final Set<String> routes = new CopyOnWriteArraySet<>();

  /** Empty where the finding's own stack passes through the opener, and so says it all. */
  private volatile @Nullable List<String> beginStack;

  private volatile LogRecord<FindingFields> description;

  /** Whether it is a violation that the baseline does not know. */
  public volatile boolean offends;

  /** Whether the console has shown it since it last began to offend. */
  private volatile boolean shown;

  // Only the log's thread uses these.
  private int loggedPart = -1;
  private @Nullable LogRecord<FindingFields> loggedDescription;
  private int loggedRoutes;
  private int loggedSightings;
  private boolean loggedBeginStack;

  Finding(int id, Cause cause, LogRecord<FindingFields> first, CurrentOptions options) {
    this.id = id;
    this.rule = cause.rule;
    this.options = options;
    this.description = first;
    this.beginStack = cause.showsItsBeginning() ? List.of() : null;
    sightings.add(new Sighting(cause, first));
    judge();
  }

  /** It is known if all of its chains are, and is otherwise described by the first that is not. */
  void judge() {
    judging.lock();
    try {
      Level level = options.get().level(rule);
      Baseline baseline = options.get().baseline();
      Optional<Sighting> unknown =
          sightings.stream().filter(one -> !one.forms.isIn(baseline)).findFirst();
      boolean offendedBefore = offends;
      offends = level == Level.VIOLATION && unknown.isPresent();
      // What was found before its rule was switched off keeps its level.
      if (level != Level.IGNORED || !description.has(FindingFields.LEVEL)) {
        description =
            unknown
                .orElse(sightings.get(0))
                .description
                .copy()
                .with(FindingFields.LEVEL, level.toString())
                .with(FindingFields.KNOWN, unknown.isEmpty() ? true : null)
                .with(
                    FindingFields.RESEMBLES,
                    offends ? unknown.orElseThrow().adviceFrom(baseline) : null);
      }
      if (offends && !offendedBefore && sightings.size() > 1) {
        shown = false;
      }
    } finally {
      judging.unlock();
    }
  }

  /** Whether this sighting of it fails a test. */
  public boolean offendsAs(Cause cause) {
    return offends && !cause.isIn(options.get().baseline());
  }

  /** For the message of that test. */
  public LogRecord<FindingFields> describe(Cause cause) {
    LogRecord<FindingFields> record = cause.toRecord();
    return record.with(
        FindingFields.RESEMBLES, new Sighting(cause, record).adviceFrom(options.get().baseline()));
  }

  /** Whether it has yet to hear of this chain. */
  boolean lacks(Cause cause) {
    boolean hasChain = cause.chain() != null;
    for (int i = 0; hasChain && i < sightings.size(); i++) {
      if (sightings.get(i).hasChainOf(cause)) {
        return false;
      }
    }
    return hasChain;
  }

  void addChainOf(Cause cause) {
    LogRecord<FindingFields> first = sightings.get(0).description;
    sightings.add(
        new Sighting(
            cause,
            cause
                .toRecord()
                .with(FindingFields.IDENTITY, first.text(FindingFields.IDENTITY))
                .with(FindingFields.TARGET, first.text(FindingFields.TARGET))));
    judge();
  }

  void seenAs(Cause cause) {
    String route = routes.size() > MAX_ROUTES ? null : cause.route();
    if (route != null && !routes.contains(route)) {
      routes.add(routes.size() < MAX_ROUTES ? route : "other");
    }
    if (beginStack == null && cause.hold != null) {
      List<String> stack = cause.hold.beginStack();
      if (stack != null) {
        beginStack = stack;
      }
    }
  }

  /** Must not be changed. */
  public LogRecord<FindingFields> description() {
    return description;
  }

  public long lostNanos() {
    return ioNanos.total() + overrunNanos.total() + waitNanos.total() + blockingNanos.total();
  }

  void showOnce(Consumer<LogRecord<FindingFields>> console) {
    if (!shown && count.total() > 0 && (offends || !description.has(FindingFields.EXPLAINED_BY))) {
      console.accept(description.copy().with(FindingFields.BLOCKED, blocked.total()));
      shown = true;
    }
  }

  /** Whether the log has yet to hear of it, or of its new level or chain. */
  public boolean isNews() {
    return loggedDescription != description && count.total() > 0;
  }

  public boolean hasRepeats() {
    return loggedDescription != null
        && figures.stream().anyMatch(figure -> figure.getValue().hasChanged());
  }

  /** Logs its new figures, with its description if this part of the log lacks that. */
  public void drainTo(LogWriter log) {
    int part = log.makeRoom();
    LogRecord<FindingFields> current = description;
    boolean described = part == loggedPart && current == loggedDescription;
    LogRecord<? extends RepeatsFields> record =
        described ? new LogRecord<>(RepeatsFields.TYPE) : current.copy();
    List<String> routesNow = List.copyOf(routes);
    if (routesNow.size() > (described ? loggedRoutes : 0)) {
      record.with(RepeatsFields.ROUTES, routesNow);
    }
    List<String> stack = beginStack;
    if (stack != null && !stack.isEmpty() && !(described && loggedBeginStack)) {
      record.with(RepeatsFields.TRANSACTION_STACK, stack);
    }
    List<Sighting> sightingsNow = List.copyOf(sightings);
    List<LogRecord<CallFields>> calls = new ArrayList<>();
    for (Sighting one :
        sightingsNow.subList(part == loggedPart ? loggedSightings : 0, sightingsNow.size())) {
      if (one.chain != null) {
        calls.add(one.chain.toItem());
      }
    }
    record.with(RepeatsFields.CALLS, calls.isEmpty() ? null : calls);
    record.with(RepeatsFields.ID, id);
    for (Map.Entry<Field<RepeatsFields, Long>, Sum> figure : figures) {
      record.with(figure.getKey(), figure.getValue().undrained());
    }
    log.addToSamePart(record);
    // Only now, so that a full heap puts the record off and does not lose it.
    loggedPart = part;
    loggedDescription = current;
    loggedRoutes = routesNow.size();
    loggedSightings = sightingsNow.size();
    loggedBeginStack = stack != null;
    for (int i = 0; i < figures.size(); i++) {
      figures.get(i).getValue().drained(record.number(figures.get(i).getKey()));
    }
  }
}
