package com.example.service;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.data.jpa.test.autoconfigure.DataJpaTest;
import org.springframework.context.annotation.Import;
import org.springframework.test.context.bean.override.mockito.MockitoBean;

@DataJpaTest(properties = {"spring.flyway.enabled=false", "schema=PUBLIC"})
@Import(Till.class)
class TillTest {
  @MockitoBean Gateway gateway;
  @Autowired Till till;
  @Autowired Purchases purchases;

  @Test
  void pays() {
    till.pay();
    assertThat(purchases.count()).isOne();
  }

  @Test
  void paysInTwoPhases() {
    till.payInTwoPhases();
    assertThat(purchases.count()).isOne();
  }
}
