/** The wiring, and the agent's own threads. */
@NullMarked
package dev.txhound.instrument.boot;

import org.jspecify.annotations.NullMarked;
