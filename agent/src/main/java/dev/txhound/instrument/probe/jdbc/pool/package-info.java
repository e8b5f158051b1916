/** Borrowing from and returning to a data source, and what a pool says of itself. */
@NullMarked
package dev.txhound.instrument.probe.jdbc.pool;

import org.jspecify.annotations.NullMarked;
