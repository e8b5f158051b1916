/** The JDK, which is always there. */
@NullMarked
package dev.txhound.integration.jdk;

import org.jspecify.annotations.NullMarked;
