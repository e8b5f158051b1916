package com.example.service;

import java.util.concurrent.CompletableFuture;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.scheduling.annotation.Async;
import org.springframework.stereotype.Component;
import org.springframework.transaction.event.TransactionalEventListener;
import org.springframework.web.client.RestClient;

@Component
public class Gateway {
  public record Paid() {}

  public record Shipped() {}

  private final RestClient client;

  Gateway(@Value("${gateway}") String url) {
    client = RestClient.create(url);
  }

  public void charge() {
    client.get().retrieve().body(String.class);
  }

  @Async
  public CompletableFuture<Boolean> chargeLater() {
    charge();
    return CompletableFuture.completedFuture(true);
  }

  @TransactionalEventListener
  public void onPaid(Paid event) {
    charge();
  }

  @Async
  @TransactionalEventListener
  public void onShipped(Shipped event) {
    charge();
  }
}
