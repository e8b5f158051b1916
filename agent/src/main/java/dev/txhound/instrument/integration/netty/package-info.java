/** Netty. */
@NullMarked
package dev.txhound.instrument.integration.netty;

import org.jspecify.annotations.NullMarked;
