package dev.txhound.analysis.stack;

import dev.txhound.support.Site;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** What a finding takes from a stack, whether that was walked or is known only by its names. */
public interface Frames {
  /** The nearest frame of the application, or failing that of a library. */
  Site site();

  /** The application method that the opener called on the way here, if it is still running. */
  @Nullable Site calledBy(Site opener);

  /**
   * Its site with the class that is called there, which all the steps of one call have in common.
   */
  String entry();

  /** Whether any frame's written class and method pass a test. */
  boolean hasMethod(BiPredicate<String, String> test);

  List<StackTraceElement> elements();

  /** Names one of its elements. */
  Site siteOf(StackTraceElement frame);

  /** The same frames, as the first baselines named them. */
  Frames asFormerlyNamed();

  /** The same frames with their classes, as far as those can be had. */
  Callers callers();
}
