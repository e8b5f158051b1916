package dev.txhound.probe.jdbc.pool;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the server in a JDBC URL, and nothing at all where a login might be taken for it. */
final class JdbcUrls {
  private static final Pattern SERVER =
      Pattern.compile(
          "jdbc:(?:[a-z0-9:-]+://|oracle:thin:@(?://)?)((?:[\\w.-]+|\\[[\\p{XDigit}:.]+])(?::\\d{1,5})?)(?=[/;?,]|:\\w+$|$)");
  private static final Pattern EMBEDDED =
      Pattern.compile("jdbc:(?:\\w+:)?(?:h2|hsqldb|sqlite|derby|duckdb):(?!//|\\w+://)");

  /** An at sign that is not in a parameter's value. */
  private static final Pattern LOGIN = Pattern.compile("[^=]*?//[^=]*@");

  private JdbcUrls() {}

  static @Nullable String server(String url) {
    Matcher server = SERVER.matcher(url);
    if (server.lookingAt() && !LOGIN.matcher(url).lookingAt()) {
      return server.group(1).toLowerCase(Locale.ROOT);
    }
    return EMBEDDED.matcher(url).lookingAt() ? "embedded" : null;
  }
}
