/** SQLite's driver. */
@NullMarked
package dev.txhound.integration.sqlite;

import org.jspecify.annotations.NullMarked;
