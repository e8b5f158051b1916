/** Micronaut. */
@NullMarked
package dev.txhound.integration.micronaut;

import org.jspecify.annotations.NullMarked;
