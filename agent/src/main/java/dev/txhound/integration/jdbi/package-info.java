/** Jdbi. */
@NullMarked
package dev.txhound.integration.jdbi;

import org.jspecify.annotations.NullMarked;
