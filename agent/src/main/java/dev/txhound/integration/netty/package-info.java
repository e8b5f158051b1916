/** Netty. */
@NullMarked
package dev.txhound.integration.netty;

import org.jspecify.annotations.NullMarked;
