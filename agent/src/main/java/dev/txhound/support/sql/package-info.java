/** Reads SQL text: what of it may be written down, and what it does to a transaction. */
@NullMarked
package dev.txhound.support.sql;

import org.jspecify.annotations.NullMarked;
