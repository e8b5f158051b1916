/** The seam for test frameworks. */
@NullMarked
package dev.txhound.probe.test;

import org.jspecify.annotations.NullMarked;
