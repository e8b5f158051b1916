/** Firebird's driver. */
@NullMarked
package dev.txhound.integration.firebird;

import org.jspecify.annotations.NullMarked;
