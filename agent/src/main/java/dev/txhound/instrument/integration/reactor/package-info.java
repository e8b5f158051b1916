/** Reactor and Reactor Netty. */
@NullMarked
package dev.txhound.instrument.integration.reactor;

import org.jspecify.annotations.NullMarked;
