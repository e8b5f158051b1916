package dev.txhound.report.text;

/** The colours of a terminal. */
enum Paint {
  BOLD("1"),
  RED("1;31"),
  GREEN("1;32"),
  YELLOW("1;33");

  private final String code;

  Paint(String code) {
    this.code = code;
  }

  String on(String text, boolean coloured) {
    return coloured ? "\u001b[" + code + "m" + text + "\u001b[0m" : text;
  }
}
