/** Who is running now, who handed that work off, and what a wait depends on. */
@NullMarked
package dev.txhound.work;

import org.jspecify.annotations.NullMarked;
