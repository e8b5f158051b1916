package dev.txhound.rules;

import static java.util.Objects.requireNonNull;

import dev.txhound.config.Rule;
import dev.txhound.log.LogRecord;
import dev.txhound.stack.CallStack;
import dev.txhound.stack.Site;
import dev.txhound.track.Transaction;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One sighting of something that breaks a rule. Sightings of equal identity are one finding. */
final class Cause {
  final Rule rule;
  final Site opener;
  final Site site;
  private final Transaction transaction;
  private final @Nullable Site via;
  private final @Nullable Operation operation;
  private final @Nullable Target target;
  private final @Nullable String activity;
  private final Supplier<List<String>> stack;

  /** The rule and the three methods. */
  final String methods;

  Cause(Transaction transaction, Operation operation, Target target, CallStack stack) {
    this.rule = operation.rule;
    this.transaction = transaction;
    this.opener = transaction.site();
    this.site = stack.site();
    this.via = stack.calledBy(opener);
    this.operation = operation;
    this.target = target;
    this.activity = null;
    this.stack = stack::lines;
    this.methods =
        String.join(
            " ",
            rule.toString(),
            opener.methodId(),
            via == null ? "-" : via.methodId(),
            site.methodId());
  }

  /** A long transaction. Where its thread happens to be is timing, and no part of its identity. */
  Cause(Transaction transaction, String activity, List<String> stack) {
    this.rule = Rule.LONG_TRANSACTION;
    this.transaction = transaction;
    this.opener = transaction.site();
    this.site = opener;
    this.via = null;
    this.operation = null;
    this.target = null;
    this.activity = activity;
    this.stack = () -> stack;
    this.methods = rule + " " + opener.methodId();
  }

  String identity() {
    return target == null ? methods : methods + " " + target.identity();
  }

  String describeCall() {
    return requireNonNull(operation).verb + " " + requireNonNull(target).shown();
  }

  LogRecord toRecord() {
    return new LogRecord(LogRecord.FINDING)
        .with("identity", identity())
        .with("rule", rule)
        .with("operation", operation == null ? null : operation.verb)
        .with("target", target == null ? null : target.shown())
        .with("activity", activity)
        .with("site", site)
        .with("via", via)
        .with("transactionSite", opener)
        .with("sql", transaction.sql())
        .with("stack", stack.get());
  }
}
