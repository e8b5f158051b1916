package dev.txhound.config;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The hosts, paths and methods whose I/O is deliberate. */
public final class AllowList {

  private final MethodList methods = new MethodList();
  private final List<Wildcard> hosts = new ArrayList<>();
  private final List<Wildcard> endpoints = new ArrayList<>();
  private final List<Wildcard> paths = new ArrayList<>();
  private final List<Wildcard> programs = new ArrayList<>();

  AllowList(Source source) throws BadOptionException {
    for (String entry : source.list("allow")) {
      if (entry.contains("://")) {
        String host = entry.replaceFirst("^.*?://([^/]*@)?", "").replaceFirst("[/?#].*", "");
        throw source.bad("'allow' has a URL", "did you mean '" + host + "'?");
      } else if (entry.contains("/") || entry.contains("\\")) {
        addPath(entry);
      } else if (entry.contains("#")) {
        methods.add(source, "allow", entry);
      } else {
        addHost(source, entry);
      }
    }
  }

  private void addPath(String entry) {
    String path = entry.startsWith("*") ? entry.replace('\\', '/') : absolute(entry);
    paths.add(new Wildcard(path));
    paths.add(new Wildcard(path.endsWith("/") ? path + "*" : path + "/*"));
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

  private void addHost(Source source, String entry) throws BadOptionException {
    String endpoint = entry.toLowerCase(Locale.ROOT);
    int colon = endpoint.lastIndexOf(':');
    if (colon <= endpoint.lastIndexOf(']')) {
      hosts.add(new Wildcard(endpoint));
      endpoints.add(new Wildcard(endpoint + ":*"));
      // A bare word can as well be a program, a file or a folder.
      programs.add(new Wildcard(entry));
      addPath(entry);
    } else if (endpoint.matches("(\\[.+]|[^:]+):[\\d*]{1,5}")) {
      hosts.add(new Wildcard(endpoint.substring(0, colon)));
      endpoints.add(new Wildcard(endpoint));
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

  private static boolean matches(List<Wildcard> patterns, String text) {
    for (Wildcard pattern : patterns) {
      if (pattern.matches(text)) {
        return true;
      }
    }
    return false;
  }
}
