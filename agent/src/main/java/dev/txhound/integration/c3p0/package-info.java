/** c3p0. */
@NullMarked
package dev.txhound.integration.c3p0;

import org.jspecify.annotations.NullMarked;
