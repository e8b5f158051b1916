package com.example.gated.jupiter;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.example.gated.Orders;
import org.junit.jupiter.api.Test;

class PaymentsTest {
  @Test
  void pays() throws Exception {
    assertTrue(Orders.pay());
  }

  @Test
  void refunds() throws Exception {
    assertTrue(Orders.refund());
  }

  @Test
  void paysInTwoPhases() throws Exception {
    assertTrue(Orders.payInTwoPhases());
  }

  @Test
  void expectsAnException() {
    assertThrows(Throwable.class, () -> assertTrue(!Orders.pay()));
  }
}
