/** Weld. */
@NullMarked
package dev.txhound.integration.weld;

import org.jspecify.annotations.NullMarked;
