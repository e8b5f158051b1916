/** The command line's way into another JVM. */
@NullMarked
package dev.txhound.attach;

import org.jspecify.annotations.NullMarked;
