/** Db2's driver. */
@NullMarked
package dev.txhound.integration.db2;

import org.jspecify.annotations.NullMarked;
