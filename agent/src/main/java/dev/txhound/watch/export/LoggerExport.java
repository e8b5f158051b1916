package dev.txhound.watch.export;

import dev.txhound.log.FindingText;
import dev.txhound.log.LogRecord;
import dev.txhound.log.Problems;
import dev.txhound.log.field.FindingFields;
import dev.txhound.support.config.Export;
import dev.txhound.watch.finding.Finding;
import dev.txhound.watch.finding.Findings;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Says each finding once through the application's logger, on a thread of the agent's. */
public final class LoggerExport {
  public static final String NAME = "dev.txhound";

  /** The application's logging. */
  public interface Sink {
    /** False while the application has not started it, which this must not do. */
    boolean say(boolean isKnown, String message, Map<String, Object> values)
        throws ReflectiveOperationException;
  }

  /** Gets the logger from one kind of logger factory, where asking that by name would do harm. */
  @FunctionalInterface
  public interface Source {
    /** Null for a factory of another kind. */
    @Nullable Object loggerOf(Object factory) throws ReflectiveOperationException;
  }

  public final List<Source> sources = new CopyOnWriteArrayList<>();

  /** Null until its library has loaded. */
  public volatile @Nullable Sink sink;

  /** Brings the next {@link #sayNews} forward. */
  public volatile Runnable wake = () -> {};

  private final Findings findings;
  private final Problems problems;
  private final Set<Finding> noticed = ConcurrentHashMap.newKeySet();
  private final Set<Finding> said = new HashSet<>();

  LoggerExport(Findings findings, Problems problems) {
    this.findings = findings;
    this.problems = problems;
  }

  /** A short program may stop its logging before the next round. */
  void notice(Finding finding) {
    if (!noticed.contains(finding) && noticed.add(finding)) {
      wake.run();
    }
  }

  /** One thread calls this. */
  public void sayNews(boolean isLast) {
    for (Finding finding : findings.all()) {
      LogRecord<FindingFields> description = finding.description();
      if (finding.count.total() > 0
          && (finding.offends || !description.has(FindingFields.EXPLAINED_BY))
          && !said.contains(finding)) {
        if (!say(description)) {
          sayAbsence();
          return;
        }
        said.add(finding);
      }
    }
    if (isLast && sink == null) {
      sayAbsence();
    }
  }

  private void sayAbsence() {
    problems.cannotExport(Export.SLF4J, "the program has not started SLF4J with a provider");
  }

  private boolean say(LogRecord<FindingFields> finding) {
    Map<String, Object> values = Attributes.of(finding);
    values.put("txhound.route", finding.text(FindingFields.ROUTE));
    values.put("trace_id", finding.text(FindingFields.TRACE_ID));
    values.values().removeIf(""::equals);
    boolean isKnown = finding.is(FindingFields.KNOWN);
    String message = FindingText.headline(finding, isKnown) + ". " + FindingText.sentence(finding);
    Sink known = sink;
    try {
      return known != null && known.say(isKnown, FindingText.printable(message), values);
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      problems.exportFailed(Export.SLF4J, e);
      return true;
    }
  }
}
