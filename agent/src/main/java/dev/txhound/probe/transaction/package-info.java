/** The seam for transaction managers: begin, suspend, resume and end. */
@NullMarked
package dev.txhound.probe.transaction;

import org.jspecify.annotations.NullMarked;
