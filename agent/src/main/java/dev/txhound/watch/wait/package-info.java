/** What I/O is behind the thing that a hold waits for. */
@NullMarked
package dev.txhound.watch.wait;

import org.jspecify.annotations.NullMarked;
