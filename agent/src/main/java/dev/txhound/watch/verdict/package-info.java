/** Decides whether some I/O, or the state of a transaction, is a finding. */
@NullMarked
package dev.txhound.watch.verdict;

import org.jspecify.annotations.NullMarked;
