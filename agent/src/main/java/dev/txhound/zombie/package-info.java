/** Finds statements and calls whose caller has left, and stops them. */
@NullMarked
package dev.txhound.zombie;

import org.jspecify.annotations.NullMarked;
