/** Probes for the JDK's network, file and process I/O. */
@NullMarked
package dev.txhound.probe.io;

import org.jspecify.annotations.NullMarked;
