package dev.txhound.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import dev.txhound.log.FindingText;
import dev.txhound.log.LogRecord;
import dev.txhound.log.field.Field;
import dev.txhound.log.field.FindingFields;
import dev.txhound.log.field.LiveFindingFields;
import dev.txhound.support.Site;
import dev.txhound.support.config.BadOptionException;
import dev.txhound.support.config.Baseline;
import dev.txhound.support.config.BaselineEntry;
import dev.txhound.support.config.Level;
import dev.txhound.support.config.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One finding over all JVMs. */
public final class FindingSummary extends Figures {
  private static final int MAX_ROUTES = 20;
  private static final int MAX_SHARES = 20;
  private static final int MAX_EXPLANATIONS = 5;
  private static final int MAX_CALLERS = 2;
  private static final List<String> NOWHERE = List.of("", "", "");

  /** The first sighting, which supplies the lines, the SQL and the stack. */
  public LogRecord<FindingFields> first;

  /**
   * Whether a baseline has it: that of every JVM that saw it, or one that the command was given.
   */
  public boolean known = true;

  public final Set<String> routes = new TreeSet<>();

  /** Its figures by service, pool, and the line that borrowed the connection. */
  public final Map<List<String>, Figures> shares = new HashMap<>();

  /** The identities of the findings that explain it. JVMs may differ in that. */
  final Set<String> explainedBy = new TreeSet<>();

  /** Empty unless the log has it. */
  List<String> transactionStack = List.of();

  /** Its chains, each with the lines that make its calls. Empty unless the log has them. */
  public final Map<BaselineEntry, List<String>> calls = new TreeMap<>();

  /** For some of those, what an earlier release printed. */
  public final Map<BaselineEntry, BaselineEntry> formerCalls = new TreeMap<>();

  /** The predictions that it has shown to be true. */
  final Set<FindingSummary> confirmed = new LinkedHashSet<>();

  /** The baseline that the command was given. */
  private @Nullable Baseline baseline;

  FindingSummary(LogRecord<FindingFields> first) {
    this.first = first;
  }

  /** One of a running JVM, as {@code top} is told of it. */
  public static FindingSummary ofLive(LogRecord<LiveFindingFields> row) {
    FindingSummary finding = new FindingSummary(new Descriptions().copy(row));
    finding.add(row, true);
    finding.known = row.is(LiveFindingFields.KNOWN);
    finding.addExplanation(row.text(LiveFindingFields.EXPLAINED_BY));
    finding.blockingNanos =
        TimeUnit.MILLISECONDS.toNanos(row.number(LiveFindingFields.BLOCKING_MILLIS));
    // A row does not say what its own time was spent on.
    finding.overrunNanos =
        TimeUnit.MILLISECONDS.toNanos(row.number(LiveFindingFields.LOST_MILLIS))
            - finding.blockingNanos;
    return finding;
  }

  /** JVMs may differ in their options, and a violation in any of them is one. */
  boolean isBetterDescribedBy(LogRecord<FindingFields> sighting) {
    boolean sameLevel = isViolation(sighting) == isViolation(first);
    if (sameLevel && sighting.is(FindingFields.KNOWN) != first.is(FindingFields.KNOWN)) {
      return first.is(FindingFields.KNOWN);
    }
    return sameLevel
        ? sighting.number(FindingFields.TIME) < first.number(FindingFields.TIME)
        : isViolation(sighting);
  }

  Figures shareAt(List<String> borrow) {
    return Bounded.entry(shares, MAX_SHARES, borrow, NOWHERE, key -> new Figures());
  }

  void addRoute(String route) {
    Bounded.addText(routes, MAX_ROUTES, route);
  }

  void addExplanation(String identity) {
    Bounded.addText(explainedBy, MAX_EXPLANATIONS, identity);
  }

  public Set<String> services() {
    return namesInShares(0);
  }

  public Set<String> pools() {
    return namesInShares(1);
  }

  private Set<String> namesInShares(int part) {
    Set<String> names = new TreeSet<>();
    shares.forEach(
        (borrow, share) -> {
          if (share.count > 0 || share.lostNanos() > 0) {
            Bounded.addText(names, MAX_SHARES, borrow.get(part));
          }
        });
    return names;
  }

  public List<String> stack() {
    return first.texts(FindingFields.STACK);
  }

  /** The stack on which its transaction began, or as much of that as is known. */
  public List<String> openerStack() {
    if (!transactionStack.isEmpty()) {
      return transactionStack;
    }
    List<String> frames = new ArrayList<>(List.of(first.text(FindingFields.TRANSACTION_SITE)));
    String opener = LoggedFrames.siteOf(first.text(FindingFields.TRANSACTION_SITE)).methodId();
    List<String> stack = stack();
    for (int i = 0; i < stack.size(); i++) {
      if (LoggedFrames.siteOf(stack.get(i)).methodId().equals(opener)) {
        // The opener's own frame has moved on to the line of the call.
        frames.addAll(stack.subList(i + 1, stack.size()));
        break;
      }
    }
    return frames;
  }

  /**
   * For an idle connection, the application's next frames beneath the opener, since it is often a
   * caller that should have closed it. Otherwise empty.
   */
  public List<String> callers() {
    if (!isAboutIdleConnection()) {
      return List.of();
    }
    String opener = LoggedFrames.siteOf(first.text(FindingFields.TRANSACTION_SITE)).methodId();
    return openerStack().stream()
        .dropWhile(frame -> !LoggedFrames.siteOf(frame).methodId().equals(opener))
        .skip(1)
        .filter(new OwnFrames(this)::isOwn)
        .limit(MAX_CALLERS)
        .collect(toList());
  }

  /** Names it in a link, the same way in every report that has it. */
  public String id() {
    return idOf(first.text(FindingFields.IDENTITY));
  }

  static String idOf(String identity) {
    return UUID.nameUUIDFromBytes(identity.getBytes(UTF_8))
        .toString()
        .replace("-", "")
        .substring(0, 12);
  }

  public boolean isOf(Rule rule) {
    return FindingText.isOf(first, rule);
  }

  /** Whether its time is that of a connection on which nothing happens any more. */
  public boolean isAboutIdleConnection() {
    return isOf(Rule.HELD_CONNECTION) || isOf(Rule.LEAKED_TRANSACTION);
  }

  public boolean isLeak() {
    return isOf(Rule.LEAKED_TRANSACTION) || FindingText.isLeakedConnection(first);
  }

  public boolean isViolation() {
    return isViolation(first);
  }

  private static boolean isViolation(LogRecord<FindingFields> finding) {
    return finding.text(FindingFields.LEVEL).equals(Level.VIOLATION.toString());
  }

  public boolean isNewViolation() {
    return isViolation() && !known;
  }

  /** Whether it stands for all the findings of its rule, or all the openers, past a JVM's limit. */
  public boolean isOverflow() {
    return first.text(FindingFields.IDENTITY).equals(first.text(FindingFields.RULE) + " other")
        || first.text(FindingFields.TRANSACTION_SITE).equals(Site.OTHERS.toString());
  }

  public Site site(Field<FindingFields, String> field) {
    return Site.parse(first.text(field));
  }

  /** Its entry in the form that names no client. */
  public BaselineEntry threeMethods() {
    return BaselineEntry.of(
        first.text(FindingFields.RULE),
        site(FindingFields.TRANSACTION_SITE),
        first.text(FindingFields.VIA).isEmpty() ? null : site(FindingFields.VIA),
        site(FindingFields.SITE));
  }

  /** The entries that stand for all of it, as earlier releases would have written them. */
  public Stream<BaselineEntry> wholeEntries() {
    return Stream.concat(Stream.of(threeMethods()), parsed(first.text(FindingFields.FORMER_ENTRY)));
  }

  static Stream<BaselineEntry> parsed(String entry) {
    try {
      return entry.isEmpty() ? Stream.empty() : Stream.of(BaselineEntry.parse(entry));
    } catch (BadOptionException ofUnknownRule) {
      return Stream.empty();
    }
  }

  /** It, and the predictions that it stands for. */
  public Stream<FindingSummary> withConfirmed() {
    return Stream.concat(Stream.of(this), confirmed.stream());
  }

  /** The entries that a baseline needs for it. */
  public Stream<BaselineEntry> entries() {
    return withConfirmed().flatMap(FindingSummary::ownEntries).distinct();
  }

  private Stream<BaselineEntry> ownEntries() {
    return calls.isEmpty() ? Stream.of(threeMethods()) : calls.keySet().stream();
  }

  /** Those of them that the command's baseline lacks. Without one, all unless it is known. */
  public List<BaselineEntry> newEntries() {
    Baseline given = baseline;
    return (given == null
            ? entries().filter(any -> !known)
            : withConfirmed().flatMap(one -> one.outside(given)))
        .distinct()
        .collect(toList());
  }

  private Stream<BaselineEntry> outside(Baseline given) {
    return wholeEntries().anyMatch(given::covers)
        ? Stream.empty()
        : ownEntries()
            .filter(
                entry ->
                    !given.covers(entry) && !given.covers(formerCalls.getOrDefault(entry, entry)));
  }

  void holdAgainst(Baseline given) {
    baseline = given;
    // What the agent said was of its own baseline.
    first.with(FindingFields.RESEMBLES, "");
    known = !isOverflow() && newEntries().isEmpty();
  }

  /** Whether only a scan has seen it. */
  public boolean isPredicted() {
    return first.is(FindingFields.PREDICTED);
  }

  public String headline() {
    return FindingText.headline(first, known);
  }
}
