package com.example.gated.testng;

import static org.testng.Assert.assertTrue;

import com.example.gated.Orders;
import org.testng.annotations.Test;

public class PaymentsTest {
  @Test
  public void pays() throws Exception {
    assertTrue(Orders.pay());
  }

  @Test
  public void refunds() throws Exception {
    assertTrue(Orders.refund());
  }

  @Test
  public void paysInTwoPhases() throws Exception {
    assertTrue(Orders.payInTwoPhases());
  }

  @Test(expectedExceptions = Throwable.class, timeOut = 60_000)
  public void expectsAnException() throws Exception {
    assertTrue(!Orders.pay());
  }
}
