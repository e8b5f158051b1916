/** pgjdbc, PostgreSQL's driver. */
@NullMarked
package dev.txhound.integration.postgres;

import org.jspecify.annotations.NullMarked;
