/** The JDK, which is always there. */
@NullMarked
package dev.txhound.instrument.integration.jdk;

import org.jspecify.annotations.NullMarked;
