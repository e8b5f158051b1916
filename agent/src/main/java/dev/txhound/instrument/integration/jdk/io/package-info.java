/** Files, processes and resources. */
@NullMarked
package dev.txhound.instrument.integration.jdk.io;

import org.jspecify.annotations.NullMarked;
