package com.example.service;

import org.springframework.transaction.annotation.Transactional;

/** What the tests call. */
class Till {
  private final Purchases purchases;
  private final Gateway gateway;

  Till(Purchases purchases, Gateway gateway) {
    this.purchases = purchases;
    this.gateway = gateway;
  }

  @Transactional
  void pay() {
    purchases.saveAndFlush(new Purchase());
    gateway.charge();
  }

  void payInTwoPhases() {
    purchases.saveAndFlush(new Purchase());
    gateway.charge();
  }
}
