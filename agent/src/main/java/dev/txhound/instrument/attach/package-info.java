/** The command line's way into another JVM, and the mailbox through which the agent answers. */
@NullMarked
package dev.txhound.instrument.attach;

import org.jspecify.annotations.NullMarked;
