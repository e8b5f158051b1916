package com.example.gated.testng;

import static org.testng.Assert.assertTrue;

import com.example.gated.Orders;
import org.testng.annotations.Test;

public class CleanTest {
  @Test
  public void paysInTwoPhases() throws Exception {
    assertTrue(Orders.payInTwoPhases());
  }
}
