/** Finds statements and calls whose caller has left, and stops them. */
@NullMarked
package dev.txhound.watch.zombie;

import org.jspecify.annotations.NullMarked;
