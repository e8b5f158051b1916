/** A driver's own connections, and how they are found beneath their wrappers. */
@NullMarked
package dev.txhound.probe.jdbc.connection;

import org.jspecify.annotations.NullMarked;
