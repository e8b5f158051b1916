package dev.txhound.support.library;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Some methods of a library, and what a call of one means to a reader of class files. */
public final class Api {
  /** What a call does. */
  public enum Kind {
    NETWORK,
    FILE,
    PROCESS,
    /** Waits for its receiver and its arguments. */
    WAIT,
    /** Starts the calls that its receiver has only described, and does not wait. */
    START,
    /** Runs its callbacks before it returns. */
    RUNS_CALLBACKS,
    /** The same, inside a transaction. */
    TEMPLATE,
    /** Gives its argument to the methods that listen for it, before it returns. */
    PUBLISHES,
    /** Takes the result of a mock's call, which was then only a way to name the method. */
    STUBS,
    /** Runs the function that its receiver is. */
    INVOKES;

    public boolean isIo() {
      return this == NETWORK || this == FILE || this == PROCESS;
    }
  }

  private static final Pattern LITERAL = Pattern.compile("[\\w.]*(?=\\w[?*]|\\.[?*+])|[\\w.]*");

  public final Kind kind;
  private final String prefix;
  final Pattern types;
  Pattern methods = Pattern.compile("(?!toString$|hashCode$|equals$|getClass$)\\w+");
  private @Nullable Pattern descriptors;
  @Nullable Pattern harmlessSources;
  @Nullable String typeName;
  private @Nullable String methodName;

  Api(Kind kind, String types) {
    this.kind = kind;
    this.types = Pattern.compile(types);
    Matcher literal = LITERAL.matcher(types);
    this.prefix = literal.lookingAt() ? literal.group() : "";
  }

  /** A pattern for their names. Without one, it is all but constructors and Object's. */
  public Api methods(String names) {
    methods = Pattern.compile(names);
    return this;
  }

  /** A pattern that is found in the descriptors of the overloads that are meant. */
  public Api taking(String descriptor) {
    descriptors = Pattern.compile(descriptor);
    return this;
  }

  /** It means nothing on what a method with such a name has returned. */
  public Api unlessFrom(String names) {
    harmlessSources = Pattern.compile(names);
    return this;
  }

  /** The one name that a baseline has for all of its types. */
  public Api named(String type) {
    typeName = type;
    return this;
  }

  /**
   * The same for its methods, where it depends on luck or the version which one moves the bytes.
   */
  public Api named(String type, String method) {
    methodName = method;
    return named(type);
  }

  boolean isOf(String dottedType) {
    return dottedType.startsWith(prefix) && types.matcher(dottedType).matches();
  }

  boolean has(String method, @Nullable String descriptor) {
    return methods.matcher(method).matches()
        && (descriptors == null || descriptor == null || descriptors.matcher(descriptor).find());
  }

  public boolean isHarmlessOnResultOf(String method) {
    return harmlessSources != null && harmlessSources.matcher(method).matches();
  }

  String nameOf(String type, String method) {
    return (typeName == null ? type : typeName) + "." + (methodName == null ? method : methodName);
  }
}
