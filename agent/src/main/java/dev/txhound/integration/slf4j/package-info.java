/** SLF4J. */
@NullMarked
package dev.txhound.integration.slf4j;

import org.jspecify.annotations.NullMarked;
