/** A driver's own connections, and how they are found beneath their wrappers. */
@NullMarked
package dev.txhound.instrument.probe.jdbc.connection;

import org.jspecify.annotations.NullMarked;
