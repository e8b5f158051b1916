package dev.txhound.watch.targets;

import dev.txhound.support.config.AllowList;
import java.net.InetAddress;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A host and port on the network. */
public final class Endpoint extends Target {
  public static final int NO_PORT = -1;

  private static final Pattern LOOPBACK =
      Pattern.compile("(.*\\.)?localhost|127(\\.\\d+){3}|\\[(::|(0:){7})1]");

  private static final Pattern IPV6 =
      Pattern.compile("\\[?((?:\\p{XDigit}{0,4}:){2,7}[\\p{XDigit}.]{0,15}(?:%\\w{1,15})?)]?");

  public final String host;
  public final int port;
  private final @Nullable InetAddress address;
  private boolean inbound;
  private @Nullable String shown;

  /**
   * Makes an endpoint.
   *
   * @param host the name that the application used, or else the address
   */
  public Endpoint(String host, @Nullable InetAddress address, int port) {
    this.host = normal(host);
    this.address = address;
    this.port = port;
  }

  public Endpoint asInbound() {
    inbound = true;
    return this;
  }

  @Override
  public boolean isInbound() {
    return inbound;
  }

  private static String normal(String host) {
    String lower = host.toLowerCase(Locale.ROOT);
    if (lower.equals("0:0:0:0:0:0:0:1")) {
      return "[::1]";
    }
    // Given a whole URL or "user:password@host" by mistake, a resolver is still asked.
    String name = lower.substring(lower.lastIndexOf('@') + 1);
    if (isHostName(name)) {
      return name;
    }
    Matcher address = IPV6.matcher(name);
    return address.matches() ? "[" + address.group(1) + "]" : "malformed-host";
  }

  private static boolean isHostName(String name) {
    for (int i = 0; i < name.length(); i++) {
      if (!Character.isLetterOrDigit(name.charAt(i)) && ".-_".indexOf(name.charAt(i)) < 0) {
        return false;
      }
    }
    return true;
  }

  @Override
  public String shown() {
    String known = shown;
    if (known == null) {
      known = port == NO_PORT ? host : host + ":" + port;
      shown = known;
    }
    return known;
  }

  /** A server on loopback is a test's, whose port changes from run to run. */
  @Override
  public String identity() {
    return port == NO_PORT ? host + ":?" : isLoopback() ? host : shown();
  }

  /** Whether the two may be one server, which a client and its socket name differently. */
  public boolean mayBe(Target other) {
    if (!(other instanceof Endpoint) || port != ((Endpoint) other).port) {
      return false;
    }
    Endpoint that = (Endpoint) other;
    return host.equals(that.host) || isAnAddress() || that.isAnAddress();
  }

  private boolean isAnAddress() {
    return host.startsWith("[")
        || (!host.isEmpty()
            && Character.isDigit(host.charAt(host.length() - 1))
            && Character.isDigit(host.charAt(0)));
  }

  public boolean isLoopback() {
    return address != null ? address.isLoopbackAddress() : LOOPBACK.matcher(host).matches();
  }

  @Override
  public boolean isAllowedBy(AllowList allowed) {
    if (port == NO_PORT) {
      return allowed.coversLookup(host);
    }
    return allowed.coversEndpoint(host, port)
        || (address != null && allowed.coversEndpoint(normal(address.getHostAddress()), port));
  }
}
