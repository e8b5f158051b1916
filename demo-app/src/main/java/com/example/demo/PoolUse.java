package com.example.demo;

/** The shop's pool at one moment, as HikariCP itself counts it. */
public final class PoolUse {
  public final int inUse;
  public final int waiting;

  PoolUse(int inUse, int waiting) {
    this.inUse = inUse;
    this.waiting = waiting;
  }
}
