/** Puts calls to hooks into other people's methods. Knows nothing of what the hooks are for. */
@NullMarked
package dev.txhound.instrument.weave;

import org.jspecify.annotations.NullMarked;
