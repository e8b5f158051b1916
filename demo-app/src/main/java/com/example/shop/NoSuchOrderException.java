package com.example.shop;

final class NoSuchOrderException extends RuntimeException {
  private static final long serialVersionUID = 1;

  NoSuchOrderException(String id) {
    super("no order " + id);
  }
}
