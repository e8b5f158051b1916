/**
 * What is going on right now: who holds the connections, for the log, for top and for Prometheus.
 */
@NullMarked
package dev.txhound.watch.live;

import org.jspecify.annotations.NullMarked;
