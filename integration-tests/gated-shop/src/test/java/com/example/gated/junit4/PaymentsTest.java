package com.example.gated.junit4;

import static org.junit.Assert.assertTrue;

import com.example.gated.Orders;
import org.junit.Test;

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

  @Test(expected = Throwable.class, timeout = 60_000)
  public void expectsAnException() throws Exception {
    assertTrue(!Orders.pay());
  }
}
