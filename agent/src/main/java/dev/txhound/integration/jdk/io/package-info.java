/** Files, processes and resources. */
@NullMarked
package dev.txhound.integration.jdk.io;

import org.jspecify.annotations.NullMarked;
