/** Agroal. */
@NullMarked
package dev.txhound.integration.agroal;

import org.jspecify.annotations.NullMarked;
