/** Hooks that mark where a unit of work begins and ends, and where one waits for another. */
@NullMarked
package dev.txhound.instrument.probe.work;

import org.jspecify.annotations.NullMarked;
