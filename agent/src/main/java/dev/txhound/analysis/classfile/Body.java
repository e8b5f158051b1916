package dev.txhound.analysis.classfile;

import java.util.ArrayList;
import java.util.List;

/** What a method does with its objects, in the order of its code and without its branches. */
public final class Body {
  public final List<Call> calls = new ArrayList<>();
  public final List<Value> returned = new ArrayList<>(1);

  /** The lambdas that it makes. */
  public final List<Value> lambdas = new ArrayList<>(0);

  /** Zero if unknown. */
  public int firstLine;

  Body() {}
}
