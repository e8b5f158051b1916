/** Guava's futures. */
@NullMarked
package dev.txhound.integration.guava;

import org.jspecify.annotations.NullMarked;
