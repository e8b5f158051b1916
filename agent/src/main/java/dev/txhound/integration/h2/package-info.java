/** H2. */
@NullMarked
package dev.txhound.integration.h2;

import org.jspecify.annotations.NullMarked;
