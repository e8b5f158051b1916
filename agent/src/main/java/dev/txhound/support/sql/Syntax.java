package dev.txhound.support.sql;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;

/** The ways in which databases disagree about quotes, comments and commands. */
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
    ARRAY_BRACKETS,

    /** A name in brackets or double quotes ends where those close, whatever is in it. */
    ANYTHING_IN_NAMES,

    /** A number sign is part of a name. */
    NUMBER_SIGN_IN_NAMES,

    /** A text is a batch of Transact-SQL. */
    BATCHES,

    /** {@code BEGIN} begins a procedural block, and never a transaction. */
    BEGIN_IS_BLOCK,

    /** {@code BEGIN} commits the transaction that is open. */
    BEGIN_COMMITS,

    /** {@code SET TRANSACTION} is the first statement of one. */
    SET_TRANSACTION_OPENS,

    /** A savepoint outside of a transaction begins one, and its release commits that. */
    SAVEPOINT_BEGINS,

    /** Making a temporary table is DDL like any other. */
    TEMPORARY_IS_DDL,

    /** {@code TRUNCATE} is no DDL, unless it says {@code AND COMMIT}. */
    TRUNCATE_IS_WORK
  }

  public static final Syntax UNKNOWN = new Syntax();
  public static final Syntax STANDARD = new Syntax(Trait.QUOTED_NAMES);

  /** The standard's strings too, in which a backslash is a character like any other. */
  public static final Syntax STRICT = new Syntax(Trait.QUOTED_NAMES, Trait.PLAIN_BACKSLASH);

  private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
  private final Set<String> moreDdl;

  public Syntax(Trait... known) {
    this(Set.of(), known);
  }

  /** Takes the first words of the other commands that commit wherever DDL does. */
  public Syntax(Set<String> moreDdl, Trait... known) {
    this.moreDdl = moreDdl;
    Collections.addAll(traits, known);
  }

  boolean has(Trait trait) {
    return traits.contains(trait);
  }

  boolean treatsAsDdl(String command) {
    return moreDdl.contains(command);
  }

  public boolean isKnown() {
    return has(Trait.STANDARD_ENDS);
  }
}
