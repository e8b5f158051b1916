/** Ktor. */
@NullMarked
package dev.txhound.instrument.integration.ktor;

import org.jspecify.annotations.NullMarked;
