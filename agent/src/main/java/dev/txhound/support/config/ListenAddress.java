package dev.txhound.support.config;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A {@code [host:]port} to listen on. It is only text, since a lookup could hold up the start. */
public final class ListenAddress {
  private static final Pattern HOST_AND_PORT =
      Pattern.compile("(?:([\\w.-]+|\\[[\\p{XDigit}:.]+])?:)?(\\d{1,5})");
  private static final int MAX_PORT = 65_535;

  public final String host;
  public final int port;

  ListenAddress(Source source, String key) throws BadOptionException {
    String value = source.single(key);
    Matcher parts = HOST_AND_PORT.matcher(value);
    port = parts.matches() ? Integer.parseInt(parts.group(2)) : 0;
    if (port < 1 || port > MAX_PORT) {
      throw source.badValue(
          key, value, "write a port from 1 to 65535, as in '9464' or '0.0.0.0:9464'");
    }
    host = Objects.toString(parts.group(1), "127.0.0.1");
  }

  @Override
  public String toString() {
    return host + ":" + port;
  }
}
