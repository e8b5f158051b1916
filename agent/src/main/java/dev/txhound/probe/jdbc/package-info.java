/** Puts together the probes of JDBC, which serve any driver and any pool. */
@NullMarked
package dev.txhound.probe.jdbc;

import org.jspecify.annotations.NullMarked;
