package dev.txhound.support.config;

import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The hosts, paths and methods whose I/O is deliberate. */
public final class AllowList {

  final List<ListItem> items = new ArrayList<>();
  private final MethodList methods = new MethodList();
  private final Map<Wildcard, ListItem> hosts = new HashMap<>();
  private final Map<Wildcard, ListItem> endpoints = new HashMap<>();
  private final Map<Wildcard, ListItem> paths = new HashMap<>();
  private final Map<Wildcard, ListItem> programs = new HashMap<>();

  AllowList(Source source) throws BadOptionException {
    for (String entry : source.list("allow")) {
      ListItem item = new ListItem(entry);
      items.add(item);
      if (entry.contains("://")) {
        String host = entry.replaceFirst("^.*?://([^/]*@)?", "").replaceFirst("[/?#].*", "");
        throw source.bad("'allow' has a URL", "did you mean '" + host + "'?");
      } else if (entry.contains("/") || entry.contains("\\")) {
        addPath(item);
      } else if (entry.contains("#")) {
        methods.add(source, "allow", item);
      } else {
        addHost(source, item);
      }
    }
  }

  private void addPath(ListItem item) {
    String entry = item.toString();
    String path = entry.startsWith("*") ? entry.replace('\\', '/') : absolute(entry);
    paths.put(new Wildcard(path), item);
    paths.put(new Wildcard(path.endsWith("/") ? path + "*" : path + "/*"), item);
  }

  private static String absolute(String path) {
    return new File(path)
        .getAbsoluteFile()
        .toURI()
        .normalize()
        .getPath()
        .replaceFirst("(?<=.)/$", "")
        .replaceFirst("^/(?=\\w:)", "");
  }

  private void addHost(Source source, ListItem item) throws BadOptionException {
    String entry = item.toString();
    String endpoint = entry.toLowerCase(Locale.ROOT);
    int colon = endpoint.lastIndexOf(':');
    if (colon <= endpoint.lastIndexOf(']')) {
      hosts.put(new Wildcard(endpoint), item);
      endpoints.put(new Wildcard(endpoint + ":*"), item);
      // A bare word can as well be a program, a file or a folder.
      programs.put(new Wildcard(entry), item);
      addPath(item);
    } else if (endpoint.matches("(\\[.+]|[^:]+):[\\d*]{1,5}")) {
      hosts.put(new Wildcard(endpoint.substring(0, colon)), item);
      endpoints.put(new Wildcard(endpoint), item);
    } else {
      throw source.badValue("allow", entry, "write 'host', 'host:port', a path or 'Class#method'");
    }
  }

  public boolean hasMethods() {
    return !methods.isEmpty();
  }

  public boolean coversMethod(String className, String method) {
    return methods.covers(className, method);
  }

  /** A lookup has no port, and is deliberate if any port of its host is. */
  public boolean coversLookup(String host) {
    return matches(hosts, host);
  }

  public boolean coversEndpoint(String host, int port) {
    return matches(endpoints, host + ":" + port);
  }

  public boolean coversPath(String absolutePath) {
    return matches(paths, absolutePath.replace('\\', '/'));
  }

  public boolean coversProgram(String name) {
    return matches(programs, name);
  }

  private static boolean matches(Map<Wildcard, ListItem> patterns, String text) {
    boolean any = false;
    for (Map.Entry<Wildcard, ListItem> pattern : patterns.entrySet()) {
      any |= pattern.getValue().noting(pattern.getKey().matches(text));
    }
    return any;
  }
}
