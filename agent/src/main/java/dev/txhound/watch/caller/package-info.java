/** Who asked for some work: an inbound request, or a test. */
@NullMarked
package dev.txhound.watch.caller;

import org.jspecify.annotations.NullMarked;
