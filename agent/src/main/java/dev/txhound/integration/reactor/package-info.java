/** Reactor and Reactor Netty. */
@NullMarked
package dev.txhound.integration.reactor;

import org.jspecify.annotations.NullMarked;
