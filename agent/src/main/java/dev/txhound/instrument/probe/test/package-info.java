/** The seam for test frameworks. */
@NullMarked
package dev.txhound.instrument.probe.test;

import org.jspecify.annotations.NullMarked;
