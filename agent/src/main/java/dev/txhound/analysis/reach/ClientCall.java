package dev.txhound.analysis.reach;

import dev.txhound.support.config.Rule;
import dev.txhound.support.library.Api;
import java.util.List;

/** The call at which a way to some I/O ends. */
public final class ClientCall {
  public final Rule rule;

  /** The client's method, as {@code Class.method}. */
  public final String target;

  /** What ends a chain. For a lazy client, that is the call which starts its request. */
  public final List<String> ending;

  /** Whether it has only described a request so far. */
  public final boolean isLazy;

  ClientCall(Rule rule, String target, List<String> ending, boolean isLazy) {
    this.rule = rule;
    this.target = target;
    this.ending = ending;
    this.isLazy = isLazy;
  }

  static Rule ruleOf(Api.Kind kind) {
    return kind == Api.Kind.NETWORK
        ? Rule.NETWORK_IN_TRANSACTION
        : kind == Api.Kind.FILE ? Rule.FILE_IN_TRANSACTION : Rule.PROCESS_IN_TRANSACTION;
  }

  ClientCall startedBy(String call) {
    return new ClientCall(rule, target, List.of(call), false);
  }
}
