/** DuckDB's driver. */
@NullMarked
package dev.txhound.integration.duckdb;

import org.jspecify.annotations.NullMarked;
