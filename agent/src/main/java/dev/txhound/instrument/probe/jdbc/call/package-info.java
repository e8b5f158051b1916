/**
 * Hooks in the methods of connections and statements. They tell each connection's state machine
 * what happens.
 */
@NullMarked
package dev.txhound.instrument.probe.jdbc.call;

import org.jspecify.annotations.NullMarked;
