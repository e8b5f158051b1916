/** Who is running now, who handed that work off, and what a wait depends on. */
@NullMarked
package dev.txhound.watch.work;

import org.jspecify.annotations.NullMarked;
