package com.example.library;

import io.micronaut.http.annotation.Controller;
import io.micronaut.http.annotation.Get;
import io.micronaut.http.client.HttpClient;
import io.micronaut.scheduling.TaskExecutors;
import io.micronaut.scheduling.annotation.ExecuteOn;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;
import reactor.core.publisher.Mono;

/** Calls to a slow server. */
@Controller("/reviews/{port}")
public class Reviews {
  @Inject HttpClient client;

  @Get("/awaited")
  @ExecuteOn(TaskExecutors.BLOCKING)
  String awaited(int port) {
    return client.toBlocking().retrieve(url(port));
  }

  @Get("/promised")
  CompletableFuture<String> promised(int port) {
    return Mono.from(client.retrieve(url(port))).map(String::trim).toFuture();
  }

  /** It never answers, and does not wait for its call. */
  @Get("/forgotten")
  Mono<String> forgotten(int port) {
    Mono.from(client.retrieve(url(port))).subscribe();
    return Mono.never();
  }

  private static String url(int port) {
    return "http://127.0.0.1:" + port + "/";
  }
}
