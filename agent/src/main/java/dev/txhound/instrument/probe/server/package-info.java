/** The seam for HTTP servers: requests, and whether their clients are still there. */
@NullMarked
package dev.txhound.instrument.probe.server;

import org.jspecify.annotations.NullMarked;
