/** Decides what is a finding, which one it is, and whether to block it. */
@NullMarked
package dev.txhound.rules;

import org.jspecify.annotations.NullMarked;
