/** Log4j 1 and 2. */
@NullMarked
package dev.txhound.integration.log4j;

import org.jspecify.annotations.NullMarked;
