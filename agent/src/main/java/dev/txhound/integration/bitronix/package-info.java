/** Bitronix. */
@NullMarked
package dev.txhound.integration.bitronix;

import org.jspecify.annotations.NullMarked;
