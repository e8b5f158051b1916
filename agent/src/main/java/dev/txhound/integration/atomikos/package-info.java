/** Atomikos. */
@NullMarked
package dev.txhound.integration.atomikos;

import org.jspecify.annotations.NullMarked;
