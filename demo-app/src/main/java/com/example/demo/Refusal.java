package com.example.demo;

/** The demo cannot run as asked. The message says why, and needs no stack trace. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  Refusal(String message) {
    super(message);
  }
}
