/** Reads the host's objects, whose classes the agent cannot name. */
@NullMarked
package dev.txhound.support.reflect;

import org.jspecify.annotations.NullMarked;
