package dev.txhound.build;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FoldLambdasTest {
  /** One lambda of each shape, and what it gives. */
  public static final class Samples implements Supplier<Map<Object, Object>> {
    interface Greeter {
      String greet(long times, String name);

      static Greeter loud(String word) {
        return (times, name) -> word.repeat((int) times) + name;
      }
    }

    private final String own = "own";

    private String secret(String suffix) {
      return own + suffix;
    }

    @Override
    public Map<Object, Object> get() {
      List<String> seen = new ArrayList<>();
      int offset = own.length();
      Function<String, String> privateMethod = this::secret;
      Function<String, String> captures = text -> own + seen + text;
      Function<CharSequence, String> unbound = CharSequence::toString;
      Function<String, StringBuilder> constructor = StringBuilder::new;
      Consumer<String> dropsResult = seen::add;
      LongUnaryOperator wide = Math::abs;
      Greeter inInterface = Greeter.loud("a");
      Function<String, Integer> boxes = String::length;
      IntBinaryOperator capturesPrimitive = (a, b) -> a + b + offset;
      dropsResult.accept("x");

      Map<Object, Object> results = new LinkedHashMap<>();
      results.put(privateMethod, privateMethod.apply("!"));
      results.put(captures, captures.apply("?"));
      results.put(unbound, unbound.apply("text"));
      results.put(constructor, constructor.apply("made").toString());
      results.put(dropsResult, seen);
      results.put(wide, wide.applyAsLong(-5_000_000_000L));
      results.put(inInterface, inInterface.greet(2, "h"));
      results.put(boxes, boxes.apply("four"));
      results.put(capturesPrimitive, capturesPrimitive.applyAsInt(1, 2));
      return results;
    }
  }

  @Test
  void foldedLambdasGiveWhatTheJvmsOwnDo(@TempDir Path classes) throws Exception {
    for (Class<?> type : List.of(FoldLambdasTest.class, Samples.class, Samples.Greeter.class)) {
      Path file = classes.resolve(type.getName().replace('.', '/') + ".class");
      Files.createDirectories(file.getParent());
      try (InputStream in = type.getResourceAsStream(file.getFileName().toString())) {
        Files.copy(in, file);
      }
    }

    FoldLambdas.main(new String[] {classes.toString()});

    try (URLClassLoader loader =
        new URLClassLoader(
            new URL[] {classes.toUri().toURL()}, ClassLoader.getPlatformClassLoader())) {
      Supplier<?> samples =
          (Supplier<?>) loader.loadClass(Samples.class.getName()).getConstructor().newInstance();
      Map<?, ?> results = (Map<?, ?>) samples.get();
      assertThat(List.<Object>copyOf(results.values()))
          .containsExactlyElementsOf(new Samples().get().values());
      assertThat(results.keySet())
          .extracting(lambda -> lambda.getClass().getName().startsWith("dev.txhound.lambdas."))
          .containsExactly(true, true, true, true, true, true, true, false, false);
    }
  }
}
