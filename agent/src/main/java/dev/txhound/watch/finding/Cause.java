package dev.txhound.watch.finding;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.txhound.analysis.classfile.Classes;
import dev.txhound.analysis.stack.CallChain;
import dev.txhound.analysis.stack.CallStack;
import dev.txhound.analysis.stack.Callers;
import dev.txhound.analysis.stack.Chain;
import dev.txhound.analysis.stack.Frame;
import dev.txhound.log.LogRecord;
import dev.txhound.log.field.FindingFields;
import dev.txhound.support.Site;
import dev.txhound.support.config.Baseline;
import dev.txhound.support.config.BaselineEntry;
import dev.txhound.support.config.Operation;
import dev.txhound.support.config.Rule;
import dev.txhound.support.sql.Sql;
import dev.txhound.watch.caller.Request;
import dev.txhound.watch.targets.Target;
import dev.txhound.watch.track.Hold;
import dev.txhound.watch.track.Lease;
import java.util.List;
import java.util.Objects;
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

  /** See {@link Hold#siteByStack}. */
  private final Site openerByStack;

  private final boolean isInContainers;
  private final CallStack frames;

  /** Whether it is a state of the hold, in which the frames have no part. */
  private final boolean isState;

  private @Nullable Operation operation;
  private @Nullable Target target;
  private @Nullable String activity;
  private String statement = "";
  private @Nullable String hint;
  private @Nullable Site handedOffAt;
  private @Nullable Site awaitedAt;
  private @Nullable String explainedBy;

  // These are null until they are asked for.
  private @Nullable String identity;
  private @Nullable CallChain chain;
  private @Nullable String key;
  private @Nullable BaselineForms forms;

  /** A state of the hold. Where its thread happens to be is timing, and no part of its identity. */
  public static Cause ofState(Rule rule, Hold hold, CallStack stack) {
    return new Cause(rule, hold, hold.request(), stack, true);
  }

  /**
   * Something that a line of code does or is stuck in, with or without a connection. The hold's
   * site must have been confirmed.
   */
  public Cause(Rule rule, @Nullable Hold hold, @Nullable Request request, CallStack stack) {
    this(rule, hold, request, stack, false);
  }

  private Cause(
      Rule rule,
      @Nullable Hold hold,
      @Nullable Request request,
      CallStack frames,
      boolean isState) {

    this.isState = isState;
    this.site = isState ? requireNonNull(hold).site() : frames.site();
    this.rule = rule;
    this.hold = hold;
    this.request = request;
    this.opener = hold == null ? site : hold.site();

    this.openerByStack = hold == null ? site : hold.siteByStack();
    this.isInContainers = hold != null && hold.isContainers();
    this.frames = frames;
    this.via = isState || hold == null ? null : frames.calledBy(opener);

    this.methods =
        String.join(
            " ",
            rule.toString(),
            opener.methodId(),
            via == null ? "-" : via.methodId(),
            site.methodId());
  }

  private Cause(Cause earlier, Hold hold) {
    this.rule = earlier.rule;
    this.opener = earlier.opener;
    this.site = earlier.site;
    this.methods = earlier.methods;
    this.hold = hold;
    this.request = hold.request();
    this.via = earlier.via;
    this.openerByStack = earlier.openerByStack;
    this.isInContainers = earlier.isInContainers;
    this.frames = earlier.frames;
    this.isState = earlier.isState;
    this.operation = earlier.operation;
    this.target = earlier.target;
    this.activity = earlier.activity;
    this.hint = earlier.hint;
    this.identity = earlier.identity();
    this.chain = earlier.chain();
    this.key = earlier.key();
    this.forms = earlier.forms;
  }

  /** Another sighting of the same call, under this hold. */
  public Cause repeatedIn(Hold other) {
    return new Cause(this, other);
  }

  public Cause running(Sql sql) {
    statement = sql.text();
    return doing("running " + (statement.isEmpty() ? "a statement" : statement));
  }

  public Cause call(Operation step, Target other) {
    operation = step;
    target = other;
    identity = null;
    key = null;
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

  /** Its time is mostly that of another finding, under which it stands. */
  public Cause under(@Nullable Finding other) {
    explainedBy = other == null ? null : other.description().text(FindingFields.IDENTITY);
    identity = null;
    key = null;
    return this;
  }

  public String identity() {
    String known = identity;
    if (known == null) {
      known =
          explainedBy != null
              ? methods + " under " + explainedBy
              : target == null ? methods : methods + " " + target.identity();
      // Repeats are compared with it.
      known = known.intern();
      identity = known;
    }
    return known;
  }

  /** Equal for the sightings of one finding by one chain, which a baseline cannot tell apart. */
  public String key() {
    String known = key;
    if (known == null) {
      known = (identity() + " " + entry()).intern();
      key = known;
    }
    return known;
  }

  /** Null unless it is I/O under a hold. */
  @Nullable CallChain chain() {
    if (chain == null
        && operation != null
        && target != null
        && hold != null
        && rule != Rule.ZOMBIE_CALL) {
      Callers callers = frames.callers();
      Chain present =
          callers.chainFrom(opener, isInContainers, target.ending(), operation.plainCall());
      Chain former =
          isInContainers || !openerByStack.methodId().equals(opener.methodId())
              ? callers.chainFrom(openerByStack, false, target.ending(), operation.plainCall())
              : present;
      chain = new CallChain(rule, present, former);
    }
    return chain;
  }

  @Nullable Classes classes() {
    return chain() == null ? null : frames.callers().classes();
  }

  /** What a baseline has for it, if that was printed by this release. */
  public BaselineEntry entry() {
    CallChain known = chain();
    return known == null ? baselineEntry() : known.entry;
  }

  BaselineForms forms() {
    BaselineForms known = forms;
    if (known == null) {
      known = new BaselineForms(chain(), baselineEntry(), formerEntry());
      forms = known;
    }
    return known;
  }

  public boolean isIn(@Nullable Baseline baseline) {
    return baseline != null && forms().isIn(baseline);
  }

  /**
   * Its entry in a baseline from before generated code and declared transactions had their present
   * names.
   */
  private BaselineEntry formerEntry() {
    CallStack former = frames.asFormerlyNamed();
    Site formerOpener = hold != null ? hold.formerSite() : former.site();
    return isState
        ? BaselineEntry.of(rule.toString(), formerOpener, null, formerOpener)
        : BaselineEntry.of(
            rule.toString(),
            formerOpener,
            hold == null ? null : former.calledBy(formerOpener),
            former.site());
  }

  /** Its entry of three methods. */
  private BaselineEntry baselineEntry() {
    return BaselineEntry.of(rule.toString(), opener, via, site);
  }

  @Nullable String route() {
    return request == null ? null : request.route();
  }

  /** Whether its own stack also shows how its hold came to be opened. */
  boolean showsItsBeginning() {
    // Work that no thread runs has only its site for a stack.
    return hold == null
        || (frames.frames().size() > 1
            && frames.frames().stream()
                .anyMatch(frame -> frames.siteOf(frame).methodId().equals(opener.methodId())));
  }

  /** The stack without the JDK's and the libraries' frames above the call. */
  public List<StackTraceElement> stackFromSite() {
    List<StackTraceElement> all = frames.frames().stream().map(Frame::element).collect(toList());
    for (int i = 0; i < all.size(); i++) {
      if (frames.siteOf(frames.frames().get(i)).toString().equals(site.toString())) {
        return all.subList(i, all.size());
      }
    }
    return all;
  }

  public String describe() {
    return operation == null || target == null
        ? String.valueOf(activity)
        : operation.verb + " " + target.shown();
  }

  private @Nullable String traceId() {
    String ofSpan = hold == null ? null : hold.traceId();
    return ofSpan != null || request == null ? ofSpan : request.traceId();
  }

  /** Whether it is seen as a call begins, and not once time has been lost. */
  public boolean isSeenAtOnce() {
    return operation != null && !operation.awaitsAnswer() && awaitedAt == null;
  }

  public LogRecord<FindingFields> toRecord() {
    Lease lease = hold == null ? null : hold.lease();

    return new LogRecord<>(FindingFields.TYPE)
        .with(FindingFields.IDENTITY, identity())
        .with(FindingFields.EXPLAINED_BY, explainedBy)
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
        .with(FindingFields.TRACE_ID, traceId())
        .with(FindingFields.TRANSACTION_SITE, opener.toString())
        .with(
            FindingFields.SQL,
            hold != null ? hold.sql() : statement.isEmpty() ? List.of() : List.of(statement))
        .with(FindingFields.FORMER_ENTRY, forms().formerIfOther())
        .with(FindingFields.STACK, frames.lines());
  }
}
