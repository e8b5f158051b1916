/** Probes for work that moves between threads, and for waiting on it. */
@NullMarked
package dev.txhound.probe.handoff;

import org.jspecify.annotations.NullMarked;
