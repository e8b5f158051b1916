package dev.txhound.log;

import dev.txhound.log.field.CommonFields;
import dev.txhound.log.field.StartFields;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Which of each JVM's records have been read, kept as runs of their numbers. */
public final class Sequences {
  /** Only a shuffled or forged log has so many. Past this, a copy may count twice. */
  private static final int MAX_RUNS = 300_000;

  private static final class Run {
    final long timeMillis;

    /** Whether it begins with the start of a continued log. */
    final boolean opensPart;

    /** Whether it went to standard error, of which a container runtime keeps only the end. */
    final boolean streamed;

    long last;

    Run(LogRecord<CommonFields> first) {
      timeMillis = first.number(CommonFields.TIME);
      opensPart =
          first.isOf(StartFields.TYPE) && first.as(StartFields.TYPE).number(StartFields.PART) > 0;
      streamed = isStreamed(first);
      last = first.number(CommonFields.SEQ);
    }

    boolean followsRolledRecords(boolean earliest) {
      return opensPart || (streamed && earliest);
    }
  }

  private final Map<String, NavigableMap<Long, Run>> runsByJvm = new TreeMap<>();
  private int runCount;

  static boolean isStreamed(LogRecord<CommonFields> record) {
    return !record.isOf(StartFields.TYPE)
        && (record.has(CommonFields.SERVICE) || record.has(CommonFields.HOST));
  }

  /** False if it was read before. */
  boolean add(LogRecord<CommonFields> record) {
    NavigableMap<Long, Run> runs =
        runsByJvm.computeIfAbsent(record.text(CommonFields.JVM), jvm -> new TreeMap<>());
    long number = record.number(CommonFields.SEQ);
    Map.Entry<Long, Run> below = runs.floorEntry(number);
    if (below != null && number <= below.getValue().last) {
      return false;
    }
    Run run;
    if (below != null && number == below.getValue().last + 1) {
      run = below.getValue();
    } else {
      run = new Run(record);
      if (runCount < MAX_RUNS || runs.isEmpty() || runs.containsKey(number + 1)) {
        runs.put(number, run);
        runCount++;
      }
    }
    Run above = runs.remove(number + 1);
    run.last = above == null ? number : above.last;
    runCount -= above == null ? 0 : 1;
    return true;
  }

  int jvmCount() {
    return runsByJvm.size();
  }

  /** The JVMs of which a record is missing that was not rolled away. */
  public List<String> jvmsWithGaps() {
    List<String> jvms = new ArrayList<>();
    runsByJvm.forEach(
        (jvm, runs) -> {
          long earliest = runs.firstKey();
          if (runs.tailMap(1L).entrySet().stream()
              .anyMatch(run -> !run.getValue().followsRolledRecords(run.getKey() == earliest))) {
            jvms.add(jvm);
          }
        });
    return jvms;
  }

  /** The JVMs that had records rolled away, with the time of the first record after those. */
  public Map<String, Long> rolledJvms() {
    Map<String, Long> jvms = new TreeMap<>();
    runsByJvm.forEach(
        (jvm, runs) ->
            runs.tailMap(1L)
                .forEach(
                    (first, run) -> {
                      if (run.followsRolledRecords(first.equals(runs.firstKey()))) {
                        jvms.put(jvm, run.timeMillis);
                      }
                    }));
    return jvms;
  }
}
