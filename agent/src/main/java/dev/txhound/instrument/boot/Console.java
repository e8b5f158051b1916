package dev.txhound.instrument.boot;

import dev.txhound.log.FindingText;
import dev.txhound.log.LogRecord;
import dev.txhound.log.Problems;
import dev.txhound.log.StandardError;
import dev.txhound.log.field.FindingFields;
import dev.txhound.log.field.ProblemFields;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The thread that prints findings and problems, so that a stuck pipe stalls nothing else. */
final class Console extends PeriodicThread {
  private final Queue<String> unprinted = new ConcurrentLinkedQueue<>();

  Console(Problems problems) {
    super("txhound-console", 1000, problems);
  }

  /** A class that is first initialized on a full heap stays unusable, and the console with it. */
  static void prepare() throws ClassNotFoundException {
    for (Class<?> type : List.of(FindingText.class, StandardError.class)) {
      Class.forName(type.getName());
    }
  }

  void showFinding(LogRecord<FindingFields> finding) {
    print(FindingText.whole(finding));
  }

  void showProblem(LogRecord<ProblemFields> problem) {
    print(FindingText.printable(problem.text(ProblemFields.MESSAGE)));
  }

  void print(String message) {
    unprinted.add(message);
    wake();
  }

  @Override
  void round() {
    // A message that finds the heap full stays for the next round.
    for (String message; (message = unprinted.peek()) != null; unprinted.remove()) {
      StandardError.say(message);
    }
  }

  @Override
  void lastRound() {
    round();
  }
}
