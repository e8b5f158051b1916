/** Probes for JDBC drivers and pools. They tell each connection's state machine what happens. */
@NullMarked
package dev.txhound.probe.jdbc;

import org.jspecify.annotations.NullMarked;
