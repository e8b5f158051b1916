/** Gets the agent into a JVM, out of the host's sight, and wires its parts together. */
@NullMarked
package dev.txhound.boot;

import org.jspecify.annotations.NullMarked;
