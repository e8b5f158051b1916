/** HikariCP. */
@NullMarked
package dev.txhound.integration.hikari;

import org.jspecify.annotations.NullMarked;
