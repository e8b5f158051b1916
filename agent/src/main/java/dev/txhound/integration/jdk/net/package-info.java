/** Sockets, channels and name lookups. */
@NullMarked
package dev.txhound.integration.jdk.net;

import org.jspecify.annotations.NullMarked;
