package dev.txhound.finding;

import dev.txhound.config.Baseline;
import dev.txhound.config.BaselineEntry;
import dev.txhound.config.Level;
import dev.txhound.config.Options;
import dev.txhound.config.Rule;
import dev.txhound.log.LogRecord;
import dev.txhound.log.LogWriter;
import dev.txhound.log.field.FindingFields;
import dev.txhound.log.field.RepeatsFields;
import dev.txhound.support.Sum;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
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

  private final int id;
  private final Rule rule;
  private final LogRecord<FindingFields> firstSighting;
  private final BaselineEntry entry;
  private final BaselineEntry formerEntry;
  private final Set<String> routes = new CopyOnWriteArraySet<>();

  /** Empty where the finding's own stack passes through the opener, and so says it all. */
  private volatile @Nullable List<String> beginStack;

  private volatile LogRecord<FindingFields> description;

  /** Whether it is a violation that the baseline does not know. */
  public volatile boolean offends;

  /** Only the console's side uses this. */
  private boolean shown;

  // Only the log's thread uses these.
  private int loggedPart = -1;
  private @Nullable LogRecord<FindingFields> loggedDescription;
  private int loggedRoutes;
  private boolean loggedBeginStack;

  Finding(int id, Cause cause, LogRecord<FindingFields> firstSighting, Options options) {
    this.id = id;
    this.rule = cause.rule;
    this.firstSighting = firstSighting;
    this.description = firstSighting;
    this.entry = cause.baselineEntry();
    this.formerEntry = cause.formerEntry();
    this.beginStack = cause.showsItsBeginning() ? List.of() : null;
    judgeBy(options);
  }

  void judgeBy(Options options) {
    Level level = options.level(rule);
    Baseline baseline = options.baseline();
    boolean known = baseline != null && (baseline.covers(entry) || baseline.covers(formerEntry));
    offends = level == Level.VIOLATION && !known;
    // What was found before its rule was switched off keeps its level.
    if (level != Level.IGNORED || description == firstSighting) {
      description =
          firstSighting
              .copy()
              .with(FindingFields.LEVEL, level.toString())
              .with(FindingFields.KNOWN, known ? true : null);
    }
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
    return ioNanos.total() + overrunNanos.total();
  }

  void showOnce(Consumer<LogRecord<FindingFields>> console) {
    if (!shown && count.total() > 0) {
      console.accept(description.copy().with(FindingFields.BLOCKED, blocked.total()));
      shown = true;
    }
  }

  /** Whether the log has yet to hear of it, or of its new level. */
  public boolean isNews() {
    return loggedDescription != description && count.total() > 0;
  }

  public boolean hasRepeats() {
    return loggedDescription != null
        && (count.hasChanged()
            || blocked.hasChanged()
            || ioNanos.hasChanged()
            || overrunNanos.hasChanged());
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
    long newCount = count.undrained();
    long newBlocked = blocked.undrained();
    long newIoNanos = ioNanos.undrained();
    long newOverrunNanos = overrunNanos.undrained();
    log.addToSamePart(
        record
            .with(RepeatsFields.ID, id)
            .with(RepeatsFields.COUNT, newCount)
            .with(RepeatsFields.BLOCKED, newBlocked)
            .with(RepeatsFields.IO_NANOS, newIoNanos)
            .with(RepeatsFields.OVERRUN_NANOS, newOverrunNanos));
    // Only now, so that a full heap puts the record off and does not lose it.
    loggedPart = part;
    loggedDescription = current;
    loggedRoutes = routesNow.size();
    loggedBeginStack = stack != null;
    count.drained(newCount);
    blocked.drained(newBlocked);
    ioNanos.drained(newIoNanos);
    overrunNanos.drained(newOverrunNanos);
  }
}
