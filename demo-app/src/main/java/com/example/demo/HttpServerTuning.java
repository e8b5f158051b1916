package com.example.demo;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.Map;

/** Keeps two habits of the JDK's HTTP server out of the figures. */
final class HttpServerTuning {
  private static final Map<String, String> PROPERTIES =
      Map.of(
          // Or a reply's body waits 40 ms for the acknowledgement of its headers.
          "sun.net.httpserver.nodelay", "true",
          // Beyond 200, it closes connections that the client is about to use again.
          "sun.net.httpserver.maxIdleConnections", "100000");

  private HttpServerTuning() {}

  /** Works only before this JVM's first server. */
  static void apply() {
    PROPERTIES.forEach(System::setProperty);
  }

  static List<String> asFlags() {
    return PROPERTIES.entrySet().stream()
        .map(property -> "-D" + property.getKey() + "=" + property.getValue())
        .collect(toList());
  }
}
