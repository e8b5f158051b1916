package dev.txhound.analysis.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;

/** Compiles small programs against stand-ins that have only the names of the real libraries. */
final class Sources {
  private static final String PROPAGATION =
      "enum P { REQUIRED, REQUIRES_NEW, MANDATORY, SUPPORTS, NOT_SUPPORTED, NEVER }";

  private static final List<String> STAND_INS =
      List.of(
          "org.springframework.transaction.annotation.Transactional @interface # { P propagation() default P.REQUIRED; "
              + PROPAGATION
              + " }",
          "jakarta.transaction.Transactional @interface # { P value() default P.REQUIRED; "
              + PROPAGATION
              + " }",
          "io.micronaut.transaction.annotation.ReadOnly @interface # {}",
          "jakarta.ejb.TransactionAttribute @interface # { P value(); " + PROPAGATION + " }",
          "jakarta.ejb.Stateless @interface # {}",
          "jakarta.ejb.TransactionManagement @interface # { T value(); enum T { BEAN } }",
          "jakarta.annotation.PostConstruct @interface # {}",
          "org.springframework.scheduling.annotation.Async @interface # {}",
          "org.springframework.context.event.EventListener @interface # {}",
          "org.springframework.transaction.event.TransactionalEventListener @interface # {}",
          "org.springframework.web.service.annotation.GetExchange @interface # {}",
          "org.springframework.cloud.openfeign.FeignClient @interface # {}",
          "org.springframework.context.ApplicationEventPublisher interface # { void publishEvent(Object event); }",
          "org.springframework.transaction.support.TransactionTemplate interface # { <T> T execute(java.util.function.Function<Object, T> work); }",
          "org.springframework.web.client.RestTemplate interface # { String getForObject(String url); void delete(String url); Object getInterceptors(); }",
          "org.springframework.web.reactive.function.client.WebClient interface # { ResponseSpec get(); interface ResponseSpec { reactor.core.publisher.Mono bodyToMono(); } }",
          "org.springframework.kafka.core.KafkaTemplate interface # { java.util.concurrent.Future<?> send(String text); }",
          "reactor.core.publisher.Mono interface # { Mono retry(); Object block(); }",
          "org.slf4j.Logger interface # { void info(String text); }");

  private final Path root;

  Sources(Path root) throws IOException {
    this.root = root;
    List<Path> files = new ArrayList<>();
    for (String standIn : STAND_INS) {
      String name = standIn.substring(0, standIn.indexOf(' '));
      int dot = name.lastIndexOf('.');
      String body = standIn.substring(name.length()).replace("#", name.substring(dot + 1));
      files.add(write(name, "package " + name.substring(0, dot) + "; public" + body));
    }
    compile(root.resolve("libraries"), files);
  }

  private Path write(String className, String source) throws IOException {
    Path file = root.resolve("src").resolve(className.replace('.', '/') + ".java");
    Files.createDirectories(file.getParent());
    return Files.writeString(file, source);
  }

  private void compile(Path into, List<Path> files) throws IOException {
    List<String> words =
        new ArrayList<>(List.of("-proc:none", "-cp", root.resolve("libraries").toString(), "-d"));
    words.add(Files.createDirectories(into).toString());
    files.forEach(file -> words.add(file.toString()));
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, words.toArray(new String[0])))
        .isZero();
  }

  /** Returns a new folder with its classes. */
  Path classesOf(String source) throws IOException {
    Path classes = Files.createTempDirectory(root, "classes");
    compile(classes, List.of(write("com.shop.Shop", source)));
    return classes;
  }

  static String resource(String name) throws IOException {
    try (InputStream in = Sources.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
