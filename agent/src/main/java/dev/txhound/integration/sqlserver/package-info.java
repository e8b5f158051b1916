/** SQL Server's driver. */
@NullMarked
package dev.txhound.integration.sqlserver;

import org.jspecify.annotations.NullMarked;
