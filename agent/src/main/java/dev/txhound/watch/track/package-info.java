/** Connections and their transactions as plain state machines: no bytecode, no JDBC, no I/O. */
@NullMarked
package dev.txhound.watch.track;

import org.jspecify.annotations.NullMarked;
