/** The types of record, and the typed fields of each. */
@NullMarked
package dev.txhound.log.field;

import org.jspecify.annotations.NullMarked;
