package dev.txhound.analysis.reach;

import dev.txhound.analysis.classfile.MethodInfo;
import dev.txhound.support.KeyedTable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A line of the application on the way to some I/O, with the rest of that way. */
public final class Hop {
  public final MethodInfo method;
  public final int line;

  /** What the call of its method did. */
  public final Boundary entered;

  /** Whether the line gives the rest to a template. */
  public final boolean callsTemplate;

  public final @Nullable Hop next;
  final int length;

  /** Equal for ways that differ only in their lines. */
  final long key;

  /** The method of the last hop. */
  final MethodInfo site;

  Hop(MethodInfo method, int line, Boundary entered, boolean callsTemplate, @Nullable Hop next) {
    this.method = method;
    this.line = line;
    this.entered = entered;
    this.callsTemplate = callsTemplate;
    this.next = next;
    this.length = next == null ? 1 : next.length + 1;
    this.site = next == null ? method : next.site;
    long own = KeyedTable.mix(method.owner.name.hashCode(), method.name.hashCode());
    own = KeyedTable.mix(own, entered.name().hashCode() + (callsTemplate ? 1L : 0L));
    this.key = KeyedTable.mix(own, next == null ? 0 : next.key);
  }

  Hop enteredAs(Boundary boundary) {
    return boundary == entered ? this : new Hop(method, line, boundary, callsTemplate, next);
  }

  /** The one way, and then the other. */
  static @Nullable Hop join(@Nullable Hop first, @Nullable Hop second) {
    Hop joined = second;
    List<Hop> hops = listOf(first);
    for (int i = hops.size() - 1; i >= 0; i--) {
      Hop hop = hops.get(i);
      joined = new Hop(hop.method, hop.line, hop.entered, hop.callsTemplate, joined);
    }
    return joined;
  }

  static List<Hop> listOf(@Nullable Hop first) {
    List<Hop> all = new ArrayList<>();
    for (Hop hop = first; hop != null; hop = hop.next) {
      all.add(hop);
    }
    return all;
  }
}
