package com.example.gated.junit4;

import static org.junit.Assert.assertTrue;

import com.example.gated.Orders;
import org.junit.Test;

public class CleanTest {
  @Test
  public void paysInTwoPhases() throws Exception {
    assertTrue(Orders.payInTwoPhases());
  }
}
