/** Liquibase. */
@NullMarked
package dev.txhound.integration.liquibase;

import org.jspecify.annotations.NullMarked;
