package dev.txhound.watch.verdict;

import dev.txhound.support.sample.Sampling;
import dev.txhound.watch.targets.FileTarget;
import org.jspecify.annotations.Nullable;

/**
 * What a stream keeps of the verdicts on its reads, or on its writes. One that has only ever been a
 * logger's or a driver's gets ever fewer looks. Racy, as its {@link Sampling} is.
 */
public final class OpenFile {
  final FileTarget target;

  private final Sampling looks = new Sampling(0, false);
  private @Nullable IoCost excuse;

  /** Once the application has used it, each step of a logger's or a driver's gets its look. */
  private boolean isApplications;

  public OpenFile(String path) {
    this.target = new FileTarget(path);
  }

  boolean has(IoCost kept) {
    return excuse == kept && !isApplications;
  }

  /** Counts a step, and says whether it can have its excuse without a look. */
  boolean skipsLook() {
    return looks.skips();
  }

  void judged(Verdict verdict) {
    if (verdict.stack == null) {
      looks.looked(excuse == verdict.excuse);
      excuse = verdict.excuse;
    } else if (!isApplications) {
      isApplications = true;
    }
  }
}
