/** jOOQ. */
@NullMarked
package dev.txhound.integration.jooq;

import org.jspecify.annotations.NullMarked;
