/** Undertow. */
@NullMarked
package dev.txhound.integration.undertow;

import org.jspecify.annotations.NullMarked;
