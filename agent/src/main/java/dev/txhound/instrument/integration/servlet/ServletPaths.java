package dev.txhound.instrument.integration.servlet;

import static dev.txhound.support.reflect.Getters.get;

import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The parts of a servlet request's path that the application declared. */
public final class ServletPaths {
  private static final ClassValue<Boolean> TELLS_MAPPING =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> request) {
          // Since Servlet 4.0.
          return Stream.of(request.getMethods())
              .anyMatch(method -> method.getName().equals("getHttpServletMapping"));
        }
      };

  private ServletPaths() {}

  /** The request's own context path is what the client sent, parameters and all. */
  public static String context(@Nullable Object request) throws ReflectiveOperationException {
    return Objects.toString(get(get(request, "getServletContext"), "getContextPath"), "");
  }

  /** The context path, and the prefix to which the servlet is mapped, if it has one. */
  public static String prefix(@Nullable Object request) throws ReflectiveOperationException {
    // Only a mapping by prefix leaves a rest. Under others the servlet's path is the client's.
    if (get(request, "getPathInfo") != null) {
      return context(request) + Objects.toString(get(request, "getServletPath"), "");
    }
    String pattern = pattern(request);
    return context(request)
        + (pattern != null && pattern.endsWith("/*")
            ? pattern.substring(0, pattern.length() - 2)
            : "");
  }

  /** By which the servlet was found. Null if the container is too old to tell. */
  static @Nullable String pattern(@Nullable Object request) throws ReflectiveOperationException {
    return request != null && TELLS_MAPPING.get(request.getClass())
        ? Objects.toString(get(get(request, "getHttpServletMapping"), "getPattern"), "/")
        : null;
  }
}
