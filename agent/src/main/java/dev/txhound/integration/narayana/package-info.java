/** Narayana. */
@NullMarked
package dev.txhound.integration.narayana;

import org.jspecify.annotations.NullMarked;
