/** Flyway. */
@NullMarked
package dev.txhound.integration.flyway;

import org.jspecify.annotations.NullMarked;
