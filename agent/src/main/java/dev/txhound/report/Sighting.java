package dev.txhound.report;

import org.jspecify.annotations.Nullable;

/** Where the figures go that one JVM books under a finding's number. */
final class Sighting {
  /** Null until the description is read. It may come later, or be on a damaged line. */
  final @Nullable FindingSummary finding;

  /** The finding's share at the line that borrowed the connection, or what waits for a finding. */
  final Figures share;

  Sighting(@Nullable FindingSummary finding, Figures share) {
    this.finding = finding;
    this.share = share;
  }
}
