/** Micronaut. */
@NullMarked
package dev.txhound.instrument.integration.micronaut;

import org.jspecify.annotations.NullMarked;
