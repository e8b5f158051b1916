/** Sockets, channels and name lookups. */
@NullMarked
package dev.txhound.instrument.integration.jdk.net;

import org.jspecify.annotations.NullMarked;
