/** Lettuce. */
@NullMarked
package dev.txhound.integration.lettuce;

import org.jspecify.annotations.NullMarked;
