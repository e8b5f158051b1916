package com.example.service;

import java.util.concurrent.Future;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
public class Endpoints {
  private final Ledger ledger;
  private final Gateway gateway;
  private final ApplicationEventPublisher events;

  Endpoints(Ledger ledger, Gateway gateway, ApplicationEventPublisher events) {
    this.ledger = ledger;
    this.gateway = gateway;
    this.events = events;
  }

  @GetMapping("/orders/{id}/pay")
  @Transactional
  public String pay() {
    ledger.setStatus("paid");
    gateway.charge();
    return "ok";
  }

  @GetMapping("/twoPhase")
  public String twoPhase() {
    ledger.setStatus("pending_payment");
    gateway.charge();
    ledger.setStatus("paid");
    return "ok";
  }

  @GetMapping("/requiresNew")
  @Transactional
  public String requiresNew() {
    ledger.setStatus("audited");
    return "count " + ledger.audit();
  }

  @GetMapping("/joins")
  @Transactional
  public String joins() {
    ledger.setStatus("joined");
    ledger.setStatus("again");
    return "a response that is written while open-session-in-view holds on. ".repeat(1000);
  }

  @GetMapping("/afterCommit")
  @Transactional
  public String afterCommit() {
    ledger.setStatus("committed");
    TransactionSynchronizationManager.registerSynchronization(
        new TransactionSynchronization() {
          @Override
          public void afterCommit() {
            gateway.charge();
          }
        });
    return "ok";
  }

  @GetMapping("/event")
  @Transactional
  public String event() {
    ledger.setStatus("announced");
    events.publishEvent(new Gateway.Paid());
    return "ok";
  }

  @GetMapping("/asyncEvent")
  @Transactional
  public String asyncEvent() {
    ledger.setStatus("shipped");
    events.publishEvent(new Gateway.Shipped());
    return "ok";
  }

  @GetMapping("/awaitsAsync")
  @Transactional
  public String awaitsAsync() {
    ledger.setStatus("awaited");
    return "paid " + gateway.chargeLater().join();
  }

  @GetMapping("/forgetsAsync")
  @Transactional
  public String forgetsAsync() throws InterruptedException {
    ledger.setStatus("forgotten");
    Future<Boolean> charged = gateway.chargeLater();
    // Polling is no wait, and makes sure that the call falls within the transaction.
    while (!charged.isDone()) {
      Thread.sleep(10);
    }
    return "ok";
  }
}
