/** In {@code fail} mode: which test answers for a violation. */
@NullMarked
package dev.txhound.watch.gate;

import org.jspecify.annotations.NullMarked;
