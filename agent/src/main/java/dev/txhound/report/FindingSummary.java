package dev.txhound.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.txhound.config.BaselineEntry;
import dev.txhound.config.Level;
import dev.txhound.log.FindingText;
import dev.txhound.log.LogRecord;
import dev.txhound.log.field.Field;
import dev.txhound.log.field.FindingFields;
import dev.txhound.stack.Site;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Stream;

/** One finding over all JVMs. */
public final class FindingSummary extends Figures {
  private static final int MAX_ROUTES = 20;
  private static final int MAX_SHARES = 20;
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

  /** Empty unless the log has it. */
  List<String> transactionStack = List.of();

  FindingSummary(LogRecord<FindingFields> first) {
    this.first = first;
  }

  /** JVMs may differ in their options, and a violation in any of them is one. */
  boolean isBetterDescribedBy(LogRecord<FindingFields> sighting) {
    boolean sameLevel = isViolation(sighting) == isViolation(first);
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

  public Set<String> services() {
    Set<String> services = new TreeSet<>();
    shares.forEach(
        (borrow, share) -> {
          if (share.count > 0 || share.lostNanos() > 0) {
            Bounded.addText(services, MAX_SHARES, borrow.get(0));
          }
        });
    return services;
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

  /** Names it in a link, the same way in every report that has it. */
  public String id() {
    return UUID.nameUUIDFromBytes(first.text(FindingFields.IDENTITY).getBytes(UTF_8))
        .toString()
        .replace("-", "")
        .substring(0, 12);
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

  public BaselineEntry entry() {
    return BaselineEntry.of(
        first.text(FindingFields.RULE),
        site(FindingFields.TRANSACTION_SITE),
        first.text(FindingFields.VIA).isEmpty() ? null : site(FindingFields.VIA),
        site(FindingFields.SITE));
  }

  /**
   * The baseline entries that stand for it: its own, and any that an earlier release would have
   * written.
   */
  public Stream<String> entries() {
    return Stream.of(entry().toString(), first.text(FindingFields.FORMER_ENTRY));
  }

  public String headline() {
    return FindingText.headline(first, known);
  }
}
