package dev.txhound.sql;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;

/** The ways in which databases disagree about quotes and comments. */
public final class Syntax {
  /**
   * Something that is known of a database. Where it is not, whatever could be a secret is masked.
   */
  public enum Trait {
    /** Double quotes enclose a name. */
    QUOTED_NAMES,

    /** It is known where each of its strings and comments ends. */
    STANDARD_ENDS,

    /** Two slashes, a backtick and a square bracket begin no comment and no name. */
    NO_OTHER_QUOTES,

    /** A backslash escapes in a string with the prefix {@code E}. */
    ESCAPE_STRINGS,

    /** A backslash never escapes. */
    PLAIN_BACKSLASH,

    /** A square bracket after {@code ARRAY} begins no name. */
    ARRAY_BRACKETS
  }

  public static final Syntax UNKNOWN = new Syntax();
  public static final Syntax STANDARD = new Syntax(Trait.QUOTED_NAMES);

  private final Set<Trait> traits = EnumSet.noneOf(Trait.class);

  public Syntax(Trait... known) {
    Collections.addAll(traits, known);
  }

  boolean has(Trait trait) {
    return traits.contains(trait);
  }

  public boolean isKnown() {
    return has(Trait.STANDARD_ENDS);
  }
}
