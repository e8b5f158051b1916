/** Merges logs into one report, and renders it. */
@NullMarked
package dev.txhound.report;

import org.jspecify.annotations.NullMarked;
