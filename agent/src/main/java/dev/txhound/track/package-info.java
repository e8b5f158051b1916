/** Connections and their transactions as plain state machines: no bytecode, no JDBC, no I/O. */
@NullMarked
package dev.txhound.track;

import org.jspecify.annotations.NullMarked;
