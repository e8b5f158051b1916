package com.example.service;

import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.context.request.async.DeferredResult;

/** A search that never ends, behind each kind of return value. */
@RestController
public class Searches {
  private final JdbcTemplate jdbc;

  Searches(JdbcTemplate jdbc) {
    this.jdbc = jdbc;
  }

  @GetMapping("/search/plain")
  public String search() {
    jdbc.execute("SELECT pg_sleep(600)");
    return "found";
  }

  @GetMapping("/search/callable")
  public Callable<String> callable() {
    return this::search;
  }

  @GetMapping("/search/future")
  public CompletableFuture<String> future() {
    return CompletableFuture.supplyAsync(this::search).thenApply(String::strip);
  }

  @GetMapping("/search/deferred")
  public DeferredResult<String> deferred() {
    DeferredResult<String> result = new DeferredResult<>();
    new Thread(() -> result.setResult(search())).start();
    return result;
  }
}
