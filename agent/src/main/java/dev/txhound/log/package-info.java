/** The records: their format, their writer and their reader, and the console. */
@NullMarked
package dev.txhound.log;

import org.jspecify.annotations.NullMarked;
