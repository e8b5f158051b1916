/** The identity of a finding, and its counts and cost. */
@NullMarked
package dev.txhound.watch.finding;

import org.jspecify.annotations.NullMarked;
