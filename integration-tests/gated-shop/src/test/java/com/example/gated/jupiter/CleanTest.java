package com.example.gated.jupiter;

import static org.junit.jupiter.api.Assertions.assertTrue;

import com.example.gated.Orders;
import org.junit.jupiter.api.Test;

class CleanTest {
  @Test
  void paysInTwoPhases() throws Exception {
    assertTrue(Orders.payInTwoPhases());
  }
}
