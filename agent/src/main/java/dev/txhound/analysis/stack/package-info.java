/** Reads call stacks: whose code each frame is, and what to call it. */
@NullMarked
package dev.txhound.analysis.stack;

import org.jspecify.annotations.NullMarked;
