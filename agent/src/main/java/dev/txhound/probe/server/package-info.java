/** HTTP servers: which request a thread serves, and whether its client is still there. */
@NullMarked
package dev.txhound.probe.server;

import org.jspecify.annotations.NullMarked;
