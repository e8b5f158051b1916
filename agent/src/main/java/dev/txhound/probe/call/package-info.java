/** Outbound calls that might wait for ever, and how each client's is ended. */
@NullMarked
package dev.txhound.probe.call;

import org.jspecify.annotations.NullMarked;
