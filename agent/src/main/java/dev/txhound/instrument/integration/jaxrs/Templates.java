package dev.txhound.instrument.integration.jaxrs;

import java.util.Objects;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** The values of {@code @Path}, as a route shows them. */
@NullMarked
public final class Templates {
  private Templates() {}

  /**
   * Appends a template to an earlier result. Each segment gets one slash before it, and a variable
   * keeps only its name. Null stands for the root.
   */
  public static String join(@Nullable String joined, @Nullable Object template) {
    StringBuilder route = new StringBuilder(joined == null || joined.equals("/") ? "" : joined);
    String text = Objects.toString(template, "");
    boolean beginsSegment = true;
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (next != '/') {
        route.append(beginsSegment ? "/" : "").append(next);
      }
      if (next == '{') {
        int end = endOfVariable(text, i);
        route.append(text.substring(i + 1, end).split(":", 2)[0].strip()).append('}');
        i = end;
      }
      beginsSegment = next == '/';
    }
    return route.length() == 0 ? "/" : route.toString();
  }

  /** Its regular expression may have braces of its own. */
  private static int endOfVariable(String text, int start) {
    int depth = 0;
    for (int i = start; i < text.length(); i++) {
      char next = text.charAt(i);
      if (next == '\\') {
        i++;
      } else if (next == '{') {
        depth++;
      } else if (next == '}' && --depth == 0) {
        return i;
      }
    }
    return text.length();
  }
}
