package dev.txhound.analysis.reach;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One way from a method to a client, or to whatever one of its parameters brings along. */
public final class Reach {
  /** What becomes of the parameter. */
  enum Use {
    /** It is part of the result. */
    KEPT,
    INVOKED,
    AWAITED
  }

  /** Null at a parameter. */
  public final @Nullable ClientCall client;

  final int parameter;
  final Use use;

  /** The method that is invoked on the parameter, or the call that waits for it. */
  final String through;

  /** In a method's summary it begins in that method. While one is read, it begins beneath it. */
  @Nullable Hop path;

  /** How many lambdas or futures it is inside of. At zero, it happens before the method returns. */
  int deferrals;

  /** In the method that is being read. */
  int line;

  boolean callsTemplate;

  private Reach(@Nullable ClientCall client, int parameter, Use use, String through) {
    this.client = client;
    this.parameter = parameter;
    this.use = use;
    this.through = through;
  }

  static Reach of(ClientCall client, int line) {
    Reach made = new Reach(client, 0, Use.INVOKED, "");
    made.line = line;
    made.deferrals = client.isLazy ? 1 : 0;
    return made;
  }

  static Reach ofParameter(int index, Use use, String through, int line) {
    Reach made = new Reach(null, index, use, through);
    made.line = line;
    return made;
  }

  Reach copy() {
    Reach copy = new Reach(client, parameter, use, through);
    copy.path = path;
    copy.deferrals = deferrals;
    copy.line = line;
    copy.callsTemplate = callsTemplate;
    return copy;
  }

  Reach deferredBy(int more) {
    Reach copy = copy();
    copy.deferrals = isKept() ? 0 : Math.max(isLazy() ? 1 : 0, deferrals + more);
    return copy;
  }

  boolean isKept() {
    return use == Use.KEPT;
  }

  boolean isLazy() {
    return client != null && client.isLazy;
  }

  /** Whether it is over when its method returns. */
  public boolean isNow() {
    return deferrals == 0 && !isKept();
  }

  public List<Hop> hops() {
    return Hop.listOf(path);
  }

  /** Equal for ways that end alike. */
  List<Object> end() {
    return Arrays.asList(
        client == null ? parameter + through : client.rule + " " + client.ending,
        use,
        Math.min(deferrals, 3),
        path == null ? null : path.site);
  }

  List<Object> key() {
    return List.of(end(), path == null ? 0 : path.key, callsTemplate);
  }
}
