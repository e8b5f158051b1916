/** Brings findings to spans, to the flight recorder and to the application's logger. */
@NullMarked
package dev.txhound.watch.export;

import org.jspecify.annotations.NullMarked;
