package com.example.service;

import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

@Component
public class Ledger {
  private final Purchases purchases;

  Ledger(Purchases purchases) {
    this.purchases = purchases;
  }

  @Transactional
  public void setStatus(String status) {
    purchases.findById(1).orElseThrow().status = status;
    LoggerFactory.getLogger(Ledger.class).info("now {}", status);
  }

  @Transactional(propagation = Propagation.REQUIRES_NEW)
  public long audit() {
    return purchases.count();
  }
}
