/** Logback. */
@NullMarked
package dev.txhound.integration.logback;

import org.jspecify.annotations.NullMarked;
