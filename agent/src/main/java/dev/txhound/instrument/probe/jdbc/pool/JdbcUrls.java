package dev.txhound.instrument.probe.jdbc.pool;

import dev.txhound.support.library.Libraries;
import dev.txhound.support.library.Role;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the server in a JDBC URL, and nothing at all where a login might be taken for it. */
final class JdbcUrls {
  private static final Pattern SERVER =
      Pattern.compile(
          "jdbc:(?:[a-z0-9:-]+://|[a-z:]+:@(?://)?)((?:[\\w.-]+|\\[[\\p{XDigit}:.]+])(?::\\d{1,5})?)(?=[/;?,]|:\\w+$|$)");
  private static final Pattern WITHOUT_HOST =
      Pattern.compile("jdbc:(\\w+:)(?!//|\\w+://|\\w+:\\w+://)(\\w+:)?");

  /** An at sign that is not in a parameter's value. */
  private static final Pattern LOGIN = Pattern.compile("[^=]*?//[^=]*@");

  private JdbcUrls() {}

  static @Nullable String server(String url, Libraries libraries) {
    Matcher server = SERVER.matcher(url);
    if (server.lookingAt() && !LOGIN.matcher(url).lookingAt()) {
      return server.group(1).toLowerCase(Locale.ROOT);
    }
    // The first word may be a wrapper's.
    Matcher words = WITHOUT_HOST.matcher(url);
    boolean embedded =
        words.lookingAt()
            && Stream.of(words.group(1), words.group(2))
                .anyMatch(word -> word != null && libraries.has(Role.EMBEDDED_DATABASE, word));
    return embedded ? "embedded" : null;
  }
}
