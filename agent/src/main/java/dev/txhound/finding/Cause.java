package dev.txhound.finding;

import dev.txhound.caller.Request;
import dev.txhound.config.Baseline;
import dev.txhound.config.BaselineEntry;
import dev.txhound.config.Rule;
import dev.txhound.log.FindingFields;
import dev.txhound.log.LogRecord;
import dev.txhound.sql.Sql;
import dev.txhound.stack.CallStack;
import dev.txhound.stack.Site;
import dev.txhound.stack.Snapshot;
import dev.txhound.targets.Operation;
import dev.txhound.targets.Target;
import dev.txhound.track.Hold;
import dev.txhound.track.Lease;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One sighting of something that breaks a rule. Sightings of equal identity are one finding. */
public final class Cause {
  public final Rule rule;
  public final Site opener;
  public final Site site;

  /** The rule and the three methods. */
  public final String methods;

  public final @Nullable Hold hold;
  private final @Nullable Request request;
  private final @Nullable Site via;
  private final Supplier<List<StackTraceElement>> stack;
  private @Nullable Operation operation;
  private @Nullable Target target;
  private @Nullable String activity;
  private String statement = "";
  private @Nullable String hint;
  private @Nullable Site handedOffAt;
  private @Nullable Site awaitedAt;

  /** Something that a line of code does. */
  public Cause(Rule rule, Hold hold, CallStack stack) {
    this(rule, hold, hold.request(), stack.site(), stack.calledBy(hold.site()), stack::elements);
  }

  /** A state of the hold. Where its thread happens to be is timing, and no part of its identity. */
  public Cause(Rule rule, Hold hold, List<StackTraceElement> stack) {
    this(rule, hold, hold.request(), hold.site(), null, () -> stack);
  }

  /** Something that a line of code is stuck in, with or without a connection. */
  public Cause(Rule rule, @Nullable Hold hold, @Nullable Request request, Snapshot stack) {
    this(
        rule,
        hold,
        request,
        stack.site(),
        hold == null ? null : stack.calledBy(hold.site()),
        stack::frames);
  }

  private Cause(
      Rule rule,
      @Nullable Hold hold,
      @Nullable Request request,
      Site site,
      @Nullable Site via,
      Supplier<List<StackTraceElement>> stack) {
    this.rule = rule;
    this.hold = hold;
    this.request = request;
    this.opener = hold == null ? site : hold.site();
    this.site = site;
    this.via = via;
    this.stack = stack;
    this.methods =
        String.join(
            " ",
            rule.toString(),
            opener.methodId(),
            via == null ? "-" : via.methodId(),
            site.methodId());
  }

  public Cause running(Sql sql) {
    statement = sql.text();
    return doing("running " + (statement.isEmpty() ? "a statement" : statement));
  }

  public Cause call(Operation step, Target other) {
    operation = step;
    target = other;
    return this;
  }

  public Cause doing(String text) {
    activity = text;
    return this;
  }

  public Cause hint(@Nullable String text) {
    hint = text;
    return this;
  }

  public Cause handOff(Site handedOff, Site awaited) {
    handedOffAt = handedOff;
    awaitedAt = awaited;
    return this;
  }

  public String identity() {
    return target == null ? methods : methods + " " + target.identity();
  }

  public boolean isIn(@Nullable Baseline baseline) {
    return baseline != null && baseline.covers(baselineEntry());
  }

  BaselineEntry baselineEntry() {
    return BaselineEntry.of(rule.toString(), opener, via, site);
  }

  @Nullable String route() {
    return request == null ? null : request.route();
  }

  /** Whether its own stack also shows how its hold came to be opened. */
  boolean showsItsBeginning() {
    String method = opener.methodId();
    return hold == null
        || stack.get().stream().anyMatch(frame -> Site.of(frame).methodId().equals(method));
  }

  /** The stack without the JDK's and the libraries' frames above the call. */
  public List<StackTraceElement> stackFromSite() {
    List<StackTraceElement> frames = stack.get();
    for (int i = 0; i < frames.size(); i++) {
      if (Site.of(frames.get(i)).toString().equals(site.toString())) {
        return frames.subList(i, frames.size());
      }
    }
    return frames;
  }

  public String describe() {
    return operation == null || target == null
        ? String.valueOf(activity)
        : operation.verb + " " + target.shown();
  }

  public LogRecord<FindingFields> toRecord() {
    Lease lease = hold == null ? null : hold.lease();
    return new LogRecord<>(FindingFields.TYPE)
        .with(FindingFields.IDENTITY, identity())
        .with(FindingFields.RULE, rule.toString())
        .with(FindingFields.OPERATION, operation == null ? null : operation.verb)
        .with(FindingFields.TARGET, target == null ? null : target.shown())
        .with(FindingFields.ACTIVITY, activity)
        .with(FindingFields.HINT, hint)
        .with(FindingFields.SITE, site.toString())
        .with(FindingFields.VIA, Objects.toString(via, null))
        .with(FindingFields.HANDED_OFF_AT, Objects.toString(handedOffAt, null))
        .with(FindingFields.AWAITED_AT, Objects.toString(awaitedAt, null))
        .with(
            FindingFields.HOLDING,
            hold == null ? "nothing" : hold instanceof Lease ? "connection" : null)
        .with(FindingFields.POOL, lease == null || lease.pool == null ? null : lease.pool.name())
        .with(FindingFields.BORROW_SITE, lease == null ? null : lease.site().toString())
        .with(FindingFields.ROUTE, route())
        .with(FindingFields.TRACE_ID, request == null ? null : request.traceId())
        .with(FindingFields.TRANSACTION_SITE, opener.toString())
        .with(
            FindingFields.SQL,
            hold != null ? hold.sql() : statement.isEmpty() ? List.of() : List.of(statement))
        .with(FindingFields.STACK, CallStack.lines(stack.get()));
  }
}
