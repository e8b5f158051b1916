/** Counters and collections that know nothing of the product. */
@NullMarked
package dev.txhound.support;

import org.jspecify.annotations.NullMarked;
