/** Turns a method that does I/O into a hook that has it judged. */
@NullMarked
package dev.txhound.instrument.probe.io;

import org.jspecify.annotations.NullMarked;
